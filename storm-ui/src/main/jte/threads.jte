@import io.gale.ui.pages.ThreadsPage
@import io.gale.ui.pages.Visit
@import io.gale.ui.pages.WorkerTables
@import io.gale.ui.view.Units
@param ThreadsPage page
@param Visit visit
!{var threads = page.threads();}
@template.parts.frame(visit = visit, title = "Threads of " + WorkerTables.nameOf(page.worker()), live = false, trail = @`@template.parts.workerTrail(page.worker())<span>Threads</span>`, content = @`
  <div class="heading" id="heading">
    <h1>Threads of ${WorkerTables.nameOf(page.worker())}</h1>
    <div class="actions">
      @template.parts.dumpButton(worker = page.worker(), label = "Dump again")
      <button type="button" data-saves="dump" data-file="threads-${page.worker().get_port()}.txt">Download</button>
    </div>
  </div>
  @if(!threads.deadlocks().isEmpty())
    <ul class="findings"><li class="bad"><strong>@template.parts.icon("bad")Deadlock</strong><p>These threads wait for one another, and never go on.</p></li></ul>
    <pre tabindex="0">${threads.deadlocks()}</pre>
  @endif
  @template.parts.filter("Filter by name or frame", Units.count(threads.threads(), "thread") + ". Those with the same stack are shown together, executors first.")
  <section class="card" id="threads" data-filtered-group>
    @for(var group : threads.groups())
      <details class="fold" data-filtered>
        <summary>
          <span class="tally">${group.names().size()}×</span>
          <bdi class="subject">${group.names().get(0)}@if(group.names().size() > 1) <small>and more</small>@endif</bdi>
          <bdi class="gist">${group.place()}</bdi>
          <span class="${group.state().equals("BLOCKED") ? "warn" : "soft"}">${group.state()}</span>
        </summary>
        <pre tabindex="0">${group.stack()}</pre>
        @if(group.names().size() > 1)<p class="soft">${String.join(", ", group.names())}</p>@endif
      </details>
    @endfor
  </section>
  <pre id="dump" hidden>${page.dump()}</pre>
`)
