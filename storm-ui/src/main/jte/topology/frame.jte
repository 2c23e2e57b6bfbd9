@import gg.jte.Content
@import io.gale.ui.pages.TopologyHead
@import io.gale.ui.pages.Visit
@import io.gale.ui.view.Units
@import java.util.List
@import java.util.Locale
@param TopologyHead head
@param Visit visit
@param String tab
@param Content content
@param Content dialogs = null
@param boolean live = true
!{var summary = head.summary();}
@template.parts.frame(visit = visit, title = head.name(), live = live, trail = @`<span>${head.name()}</span>`, content = @`
  <div class="heading" id="heading">
    <h1><bdi>${head.name()}</bdi></h1>
    <p class="facts">
      <span id="status">${summary.get_status().charAt(0)}${summary.get_status().substring(1).toLowerCase(Locale.ROOT)}</span>
      <span>Up ${Units.duration(summary.get_uptime_secs())}</span>
      <span>${Units.count(summary.get_num_workers(), "worker")}</span>
      <span>${Units.count(summary.get_num_executors(), "executor")}</span>
      <span>${Units.count(summary.get_num_tasks(), "task")}</span>
    </p>
    @if(visit.mayAct())
      <div class="actions">
        @if(head.takesCommands())
          <button type="button" data-opens="switch-dialog">${head.is("INACTIVE") ? "Activate" : "Deactivate"}</button>
          <button type="button" data-opens="rebalance-dialog">Rebalance</button>
        @endif
        <button type="button" id="kill" class="risky" data-opens="kill-dialog">Kill</button>
      </div>
    @endif
  </div>
  @template.topology.findings(head, head.findings(), visit)
  <nav class="tabs" id="tabs" aria-label="Parts of the topology">
    @for(String name : List.of("Overview", "Workers", "Errors", "Logs", "Configuration"))
      <a href="${visit.here().topology(head.id()).with("tab", name.equals("Overview") ? null : name.toLowerCase(Locale.ROOT)).href()}" aria-current="${name.equals(tab) ? "page" : null}">${name}</a>
    @endfor
  </nav>
  ${content}
  @if(visit.mayAct())
    <div id="dialogs">
      @template.topology.dialogs(head)
      @if(dialogs != null)${dialogs}@endif
    </div>
  @endif
`)
