@import io.gale.ui.pages.ConfigurationTab
@import io.gale.ui.pages.Visit
@param ConfigurationTab page
@param Visit visit
@template.topology.frame(head = page.head(), visit = visit, tab = "Configuration", content = @`
  @template.parts.filter("Filter settings", "Secrets are hidden.")
  @template.parts.settings("Set for this topology", page.own())
  @for(var component : page.ofComponents().entrySet())
    @template.parts.settings("Set by the component " + component.getKey(), component.getValue())
  @endfor
  @template.parts.settings("As on the cluster", page.inherited())
`)
