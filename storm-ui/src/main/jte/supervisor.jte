@import io.gale.ui.pages.SupervisorPage
@import io.gale.ui.pages.Visit
@import io.gale.ui.view.Units
@param SupervisorPage page
@param Visit visit
!{var supervisors = page.supervisors();}
!{var supervisor = supervisors.all().get(0);}
!{boolean alone = supervisors.all().size() == 1;}
@template.parts.frame(visit = visit, title = supervisor.get_host(), trail = @`<span>${supervisor.get_host()}</span>`, content = @`
  <div class="heading" id="heading">
    <h1>${supervisor.get_host()}</h1>
    @if(alone)
      <p class="facts"><span>Supervisor</span><span>Gale ${supervisor.get_version()}</span><span>Offers ${page.capacity()}</span><span>${supervisor.get_supervisor_id()}</span></p>
    @else
      <p class="facts"><span>${supervisors.all().size()} supervisors</span><span>They offer ${page.capacity()}</span></p>
    @endif
  </div>
  <dl class="card tiles" id="tiles">
    <div><dt>Workers</dt><dd>${page.all().size()}</dd></div>
    <div><dt>Executors</dt><dd>${Units.exact(page.executors())}</dd></div>
    <div><dt>Free slots</dt><dd>${supervisors.freeSlots()} <small>of ${supervisors.slots()}</small></dd></div>
    @if(alone)
      <div><dt>Uptime</dt><dd>${Units.duration(supervisor.get_uptime_secs())}</dd></div>
    @else
      <div><dt>Supervisors</dt><dd>${supervisors.all().size()}</dd></div>
    @endif
  </dl>
  @if(!alone)@template.parts.table(table = page.each())@endif
  @if(page.all().isEmpty())
    <section class="card blank" id="no-workers">
      <h2>No worker runs here</h2>
      <p>New topologies may use its slots. To move one that is running, rebalance it.</p>
    </section>
  @endif
  @template.parts.workers(page.workers(), visit)
`)
