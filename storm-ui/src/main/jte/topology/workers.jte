@import io.gale.ui.pages.Visit
@import io.gale.ui.pages.WorkersTab
@param WorkersTab page
@param Visit visit
!{var summary = page.head().summary();}
@template.topology.frame(head = page.head(), visit = visit, tab = "Workers", content = @`
  @if(page.head().workers().isEmpty())
    <p class="card nothing" id="no-workers">It has no worker.</p>
  @endif
  @template.parts.workers(page.workers(), visit)
  <section class="card" id="submission">
    <dl class="settings">
      <div><dt>Topology id</dt><dd>${summary.get_id()}</dd></div>
      <div><dt>Owner</dt><dd>${summary.get_owner()}</dd></div>
      @if(summary.is_set_sched_status() && !summary.get_sched_status().isEmpty())
        <div><dt>Scheduling</dt><dd>${summary.get_sched_status()}</dd></div>
      @endif
    </dl>
  </section>
`)
