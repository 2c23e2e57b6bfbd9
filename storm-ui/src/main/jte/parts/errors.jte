@import io.gale.generated.WorkerId
@import io.gale.ui.insight.ErrorGroup
@import io.gale.ui.pages.Visit
@import io.gale.ui.pages.WorkerTables
@import io.gale.ui.view.Address
@import java.time.Instant
@import java.util.List
@param List<ErrorGroup> errors
@param String topologyId
@param Visit visit
<section class="card" id="errors">
  <header><h2>Errors</h2><span class="soft">Nimbus keeps the latest ten of each component. The logs have the rest.</span></header>
  @for(ErrorGroup group : errors)
    !{long millis = group.latest().get_error_time_secs() * 1000L;}
    <details class="fold" id="${group.id()}">
      <summary>
        <span class="tally" title="Repeats">${group.repeats().size()}×</span>
        <bdi class="subject">${group.component()}</bdi>
        <bdi class="gist">${group.headline()}</bdi>
        <time datetime="${Instant.ofEpochMilli(millis).toString()}">${visit.ago(millis)}</time>
      </summary>
      <pre tabindex="0">${group.latest().get_error()}</pre>
      <p class="soft">
        First of these ${visit.ago(group.repeats().get(group.repeats().size() - 1).get_error_time_secs() * 1000L)}. Logs:
        @for(WorkerId worker : group.repeats().stream().map(error -> new WorkerId(topologyId, error.get_host(), error.get_port())).distinct().toList())
          <a href="${Address.log(worker).href()}">${WorkerTables.nameOf(worker)}</a>
        @endfor
      </p>
    </details>
  @else
    <p class="nothing">No error has been reported.</p>
  @endfor
</section>
