@import io.gale.text.Json
@import io.gale.ui.view.ElementIds
@import java.util.Map
@param String caption
@param Map<String, Object> settings
<section class="card" id="${ElementIds.of("settings", caption)}" data-filtered-group>
  <header><h2><bdi>${caption}</bdi> <span class="count">${settings.size()}</span></h2></header>
  <dl class="settings">
    @for(var setting : settings.entrySet())
      <div class="${setting.getValue() == null ? "nil" : null}" data-filtered><dt>${setting.getKey()}</dt> <dd>${setting.getValue() instanceof String text ? text : Json.write(setting.getValue())}</dd></div>
    @endfor
  </dl>
</section>
