@import io.gale.ui.pages.OverviewTab
@import io.gale.ui.pages.Visit
@param OverviewTab page
@param Visit visit
@template.topology.frame(head = page.head(), visit = visit, tab = "Overview", content = @`
  @template.topology.graph(page.graph(), page.head().id(), visit.here())
  @template.parts.viewControls(visit.here())
  @template.parts.plots(page.plots(), page.timeline(), visit)
  @for(var table : page.tables())
    @template.parts.table(table = table)
  @endfor
`)
