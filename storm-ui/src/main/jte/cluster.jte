@import io.gale.ui.pages.ClusterPage
@import io.gale.ui.pages.Visit
@import io.gale.ui.view.Shapes
@import io.gale.ui.view.Units
@param ClusterPage page
@param Visit visit
!{long troubled = page.needingAttention();}
@template.parts.frame(visit = visit, title = "Cluster", content = @`
  <div class="heading" id="heading">
    <h1>Cluster</h1>
    @if(troubled > 0)
      <span class="badge ${page.worstTone().css()}">@template.parts.icon(page.worstTone().css())${troubled} of ${page.all().size()} ${troubled == 1 ? "needs" : "need"} attention</span>
    @elseif(!page.all().isEmpty())
      <span class="badge good">@template.parts.icon("good")Nothing needs attention</span>
    @endif
    <div class="actions"><a class="button" href="configuration.html">Configuration</a></div>
  </div>
  <dl class="card tiles" id="tiles">
    <div><dt>Topologies</dt><dd>${page.all().size()}</dd></div>
    <div><dt>Emitted by spouts</dt><dd>${Units.rate(page.throughput())}</dd></div>
    <div><dt>Executors</dt><dd>${Units.exact(page.executors())}</dd></div>
    <div><dt>Free slots</dt><dd>${Units.exact(page.machines().freeSlots())} <small>of ${Units.exact(page.machines().slots())}</small></dd></div>
  </dl>
  @if(page.all().isEmpty())
    <section class="card blank" id="no-topologies">
      <h2>No topology is running</h2>
      <p>Submit one, and it appears here.</p>
      <pre>storm jar my-topology.jar com.example.MyTopology</pre>
      <p>Or try an example, from Gale's folder:</p>
      <pre>bin/storm jar examples/target/gale-examples.jar io.gale.examples.numbers.NumbersTopology "$PWD/numbers.txt" numbers</pre>
    </section>
  @endif
  @template.parts.table(table = page.topologies(), rows = @`
    @for(var row : page.topologies().rows())
      <tr id="${row.id()}" class="tall">
        <td class="name">@template.parts.cell(row.cells().get(0))</td>
        <td class="health">
          <span class="badges">@for(var finding : row.item().findings())@template.parts.badge(finding)@endfor</span>
          <bdi title="${row.item().worst().text()}">${row.item().worst().text()}</bdi>
        </td>
        <td class="number">
          <span class="value">
            <svg class="sparkline" viewBox="0 0 ${Shapes.SPARKLINE_WIDTH} 100" preserveAspectRatio="none" aria-hidden="true"><path d="${Shapes.sparkline(row.item().throughput())}"/></svg>
            <span class="rate">${row.cells().get(2).text()}</span>
          </span>
        </td>
        @template.parts.cells(page.topologies(), row, 3)
      </tr>
    @endfor
  `)
  <div class="pair" id="machines">
    @if(page.supervisors().rows().isEmpty())
      <section class="card blank" id="no-supervisors">
        <h2>No supervisor is up</h2>
        <p>Topologies need one to run. Start it on each machine that is to do work:</p>
        <pre>storm supervisor</pre>
      </section>
    @endif
    @template.parts.table(table = page.supervisors())
    @template.parts.table(table = page.nimbuses())
  </div>
`)
