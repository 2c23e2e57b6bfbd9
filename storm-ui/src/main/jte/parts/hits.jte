@import io.gale.ui.pages.LogResults
@import java.util.List
@param List<LogResults.Hit> hits
<ol class="hits">
  @for(var hit : hits)
    <li><a href="${hit.inContext().href()}">${hit.before()}<mark>${hit.match()}</mark>${hit.after()}</a></li>
  @endfor
</ol>
