@import io.gale.ui.pages.ErrorsTab
@import io.gale.ui.pages.Visit
@param ErrorsTab page
@param Visit visit
@template.topology.frame(head = page.head(), visit = visit, tab = "Errors", content = @`
  @template.parts.errors(page.errors(), page.head().id(), visit)
`)
