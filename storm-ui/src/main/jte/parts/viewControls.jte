@import io.gale.ui.view.Address
@import io.gale.ui.view.Span
@param Address here
<div class="controls" id="view">
  <nav class="segments" aria-label="Time window">
    @for(Span span : Span.values())
      <a href="${here.with("window", span.key).href()}" aria-current="${span == here.span() ? "true" : null}" data-in-place>${span.label}</a>
    @endfor
  </nav>
  <span class="soft">Tables count tuples ${here.span().counted}.</span>
  <button type="button" class="switch" role="switch" aria-checked="${String.valueOf(here.showsSystem())}" data-goes-to="${here.with("sys", here.showsSystem() ? null : "true").href()}">System stats</button>
</div>
