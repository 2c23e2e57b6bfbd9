@import io.gale.ui.pages.TroublePage
@import io.gale.ui.pages.Visit
@param TroublePage page
@param Visit visit
@template.parts.frame(visit = visit, title = page.title(), live = !visit.here().page().equals("threads.html"), content = @`
  <section class="card blank" id="trouble">
    <span class="${page.unreachable() ? "bad" : "quiet"}">@template.parts.icon(page.unreachable() ? "bad" : "quiet")</span>
    <h1>${page.title()}</h1>
    @if(page.unreachable())
      <p>Topologies keep running without Nimbus, but nothing can be seen or changed until it is back. This page keeps trying.</p>
      <ul>
        <li>The UI looks for it at <code>${page.seeds()}</code>, by <code>nimbus.seeds</code> and <code>nimbus.thrift.port</code>.</li>
        <li>If it is not running there, start it with <code>storm nimbus</code>.</li>
        <li>If it is, check ZooKeeper, without which no Nimbus leads, and read <code>nimbus.log</code>.</li>
      </ul>
      <pre>${page.message()}</pre>
    @else
      <p><bdi>${page.message()}</bdi></p>
      <a class="button" href="./">See the cluster</a>
    @endif
  </section>
`)
