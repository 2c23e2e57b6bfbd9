@import io.gale.ui.pages.ConfigurationPage
@import io.gale.ui.pages.Visit
@param ConfigurationPage page
@param Visit visit
@template.parts.frame(visit = visit, title = "Configuration", live = false, trail = @`<span>Configuration</span>`, content = @`
  <div class="heading" id="heading"><h1>Configuration</h1></div>
  @template.parts.filter("Filter settings", "Secrets are hidden.")
  @template.parts.settings("Settings of the leading Nimbus", page.settings())
`)
