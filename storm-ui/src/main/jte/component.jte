@import io.gale.ui.insight.Condition
@import io.gale.ui.pages.ComponentPage
@import io.gale.ui.pages.Visit
@import io.gale.ui.view.Units
@param ComponentPage page
@param Visit visit
!{var head = page.head();}
!{var component = page.component();}
!{var skew = page.skew();}
@template.parts.frame(visit = visit, title = component.get_id() + " · " + head.name(), trail = @`
  <a href="${visit.here().topology(head.id()).href()}">${head.name()}</a>
  <span>${component.get_id()}</span>
`, content = @`
  <div class="heading" id="heading">
    <h1><bdi>${component.get_id()}</bdi></h1>
    @if(page.condition() != Condition.FINE)
      <span class="badge ${page.condition().css()}">@template.parts.icon(page.condition().icon)${page.condition().label}</span>
    @endif
    <p class="facts">
      <span>${skew.ofSpout() ? "Spout" : "Bolt"}</span>
      <span>${Units.count(component.get_num_executors(), "executor")}</span>
      <span>${Units.count(component.get_num_tasks(), "task")}</span>
    </p>
    @if(visit.mayAct() && head.takesCommands())
      <div class="actions"><button type="button" data-opens="rebalance-dialog">Rebalance</button></div>
    @endif
  </div>
  @template.topology.findings(head, page.findings(), visit)
  @if(!component.get_stuck().isEmpty())
    <section class="card" id="stuck">
      <header><h2>Calls that have not returned <span class="count">${component.get_stuck().size()}</span></h2></header>
      @for(var call : component.get_stuck().stream().limit(20).toList())
        <details class="fold" id="stuck-${call.get_task()}" open="${component.get_stuck().size() == 1}">
          <summary>
            <span class="subject">Task ${call.get_task()}</span>
            <bdi class="gist">${call.get_stack().isEmpty() ? "" : call.get_stack().get(0)}</bdi>
            <span class="soft">for ${Units.duration((long) call.get_seconds())}</span>
          </summary>
          <pre tabindex="0">${String.join("\n", call.get_stack())}</pre>
        </details>
      @endfor
    </section>
  @endif
  @template.parts.viewControls(visit.here())
  @template.parts.plots(page.plots(), page.timeline(), visit)
  @if(!page.errors().isEmpty())
    @template.parts.errors(page.errors(), head.id(), visit)
  @endif
  @for(var table : page.streams())
    @template.parts.table(table = table)
  @endfor
  @template.parts.table(table = page.executors(), lead = @`
    @if(skew.isKnown())
      <figure class="skew" id="skew">
        <figcaption>@if(skew.isMarked())<span class="warn">@template.parts.icon("warn")</span>@endif${skew.sentence()}</figcaption>
        <svg width="${4 * skew.chartWidth()}" viewBox="0 0 ${skew.chartWidth()} 100" preserveAspectRatio="none" role="img" aria-label="A bar for each executor, in the order of their tasks, and a line at the mean">
          <path d="${skew.bars(false)}"/>
          <path class="marked" d="${skew.bars(true)}"/>
          <line x2="${skew.chartWidth()}" y1="${skew.meanLevel()}" y2="${skew.meanLevel()}"/>
        </svg>
      </figure>
    @endif
  `)
  @if(visit.mayAct())
    <div id="dialogs">@template.topology.dialogs(head)</div>
  @endif
`)
