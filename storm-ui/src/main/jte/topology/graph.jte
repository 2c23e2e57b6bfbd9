@import io.gale.ui.graph.Graph
@import io.gale.ui.graph.Layout
@import io.gale.ui.insight.Condition
@import io.gale.ui.view.Address
@import io.gale.ui.view.ElementIds
@import io.gale.ui.view.Units
@param Graph graph
@param String topologyId
@param Address here
<section class="card graph" id="graph" aria-label="Graph of the last ten seconds">
  <label class="fit" hidden="${graph.isSmall()}"><input type="checkbox" checked="${graph.fitsAScreen()}"> Fit</label>
  <div class="scroller">
    <svg width="${graph.width()}" height="${graph.height()}" viewBox="0 0 ${graph.width()} ${graph.height()}">
      <marker id="arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0 10 5 0 10z"/></marker>
      @for(var edge : graph.edges())
        !{var label = edge.route().label();}
        <g id="${ElementIds.of("edge", edge.wire().key())}" class="edge ${edge.wire().isSystem() ? "system" : ""} ${edge.perSecond() == 0 ? "dry" : ""}">
          <path d="${edge.route().path()}" stroke-width="${edge.thickness()}" marker-end="url(#arrow)"/>
          <foreignObject x="${label.x()}" y="${label.y()}" width="${label.width()}" height="${label.height()}">
            <div title="${edge.wire().from()} to ${edge.wire().to()}, on the stream ${edge.wire().stream()}, by ${edge.wire().grouping()}">
              <b>${Units.rate(edge.perSecond())}</b>
              @for(String line : Layout.captionOf(edge.wire()))<bdi>${line}</bdi>@endfor
            </div>
          </foreignObject>
        </g>
      @endfor
      @for(var node : graph.nodes())
        !{String id = node.component().get_id();}
        <foreignObject id="${ElementIds.of("node", id)}" x="${node.box().x()}" y="${node.box().y()}" width="${node.box().width()}" height="${node.box().height()}">
          <a class="node ${node.condition().css()} ${node.isSpout() ? "spout" : ""}" href="${here.component(topologyId, id).href()}" title="${id}">
            <span><bdi class="name">${id}</bdi> <small title="Executors">×${node.component().get_num_executors()}</small></span>
            <span><b>${node.rate()}</b>
              @if(node.condition() == Condition.FINE)
                <small title="Mean latency">${node.latency()}</small>
              @else
                <em>@template.parts.icon(node.condition().icon)${node.condition().label}</em>
              @endif
            </span>
            <span>@template.parts.bar(node.load()) <small>${Units.percent(node.load())} ${node.showsHeldBack() ? "waiting" : "busy"}</small></span>
          </a>
        </foreignObject>
      @endfor
    </svg>
  </div>
</section>
