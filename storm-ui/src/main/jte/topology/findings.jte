@import io.gale.ui.insight.Finding
@import io.gale.ui.pages.TopologyHead
@import io.gale.ui.pages.Visit
@import java.util.List
@param TopologyHead head
@param List<Finding> findings
@param Visit visit
!{var topology = visit.here().topology(head.id());}
!{boolean onComponent = visit.here().page().equals("component.html");}
@if(!findings.isEmpty())
  <ul class="findings" id="findings" aria-label="Health">
    @for(Finding finding : findings)
      <li class="${finding.tone().css()}">
        <strong>@template.parts.icon(finding.tone().css())${finding.label()}</strong>
        <p><bdi>${finding.text()}</bdi></p>
        @if(finding.step() == Finding.Step.REBALANCE)
          @if(visit.mayAct())
            <button type="button" class="primary" data-opens="remedy-dialog">${head.suggestion().orElseThrow().label()}</button>
          @else
            <code>${head.now().get_bottleneck().get_command()}</code>
          @endif
        @elseif(finding.step() == Finding.Step.SEE_COMPONENT && !onComponent)
          <a class="button" href="${visit.here().component(head.id(), finding.component()).href()}">See the component</a>
        @elseif(finding.step() == Finding.Step.SEE_ERRORS)
          <a class="button" href="${topology.with("tab", "errors").href()}">See the errors</a>
        @elseif(finding.step() == Finding.Step.SEE_WORKERS)
          <a class="button" href="${topology.with("tab", "workers").href()}">See the workers</a>
        @endif
      </li>
    @endfor
  </ul>
@endif
