@import io.gale.ui.pages.LogPage
@import io.gale.ui.pages.Visit
@import io.gale.ui.pages.WorkerTables
@import io.gale.ui.view.Units
@param LogPage page
@param Visit visit
!{var excerpt = page.excerpt();}
!{var results = page.results();}
!{long wanted = visit.here().number("at").orElse(-1);}
@template.parts.frame(visit = visit, title = page.file() + " · " + WorkerTables.nameOf(page.worker()), live = page.follows(), trail = @`@template.parts.workerTrail(page.worker())`, content = @`
  <div class="heading" id="heading">
    <h1>Log of ${WorkerTables.nameOf(page.worker())}</h1>
    <div class="actions">
      @if(visit.mayAct())@template.parts.dumpButton(worker = page.worker())@endif
      <a class="button" href="${page.download().href()}" download>Download</a>
    </div>
  </div>
  <nav class="tabs" id="files" aria-label="Files">
    @for(var file : page.files())
      <a href="${page.of(file.get_name()).with("q", visit.here().get("q").orElse(null)).href()}" aria-current="${file.get_name().equals(page.file()) ? "page" : null}" title="Written ${visit.ago(file.get_modified_millis())}">${file.get_name()} <small>${Units.bytes(file.get_size())}</small></a>
    @endfor
  </nav>
  <div class="controls" id="log-controls">
    <form role="search" action="log.html">
      @for(var parameter : page.tail().query().entrySet())<input type="hidden" name="${parameter.getKey()}" value="${parameter.getValue()}">@endfor
      <input type="search" name="q" value="${visit.here().get("q").orElse("")}" maxlength="500" placeholder="Search this file" aria-label="Search this file" spellcheck="false">
      <button>Search</button>
    </form>
    <nav class="paging" aria-label="Pages of the log">
      @if(results == null)
        <span>${page.follows() ? "Following the end" : Units.bytes(excerpt.start()) + " to " + Units.bytes(excerpt.end())}</span>
        @template.parts.step("Start", excerpt.start() > 0 ? page.tail().with("from", 0) : null)
        @template.parts.step("Older", excerpt.start() > 0 ? page.tail().with("to", excerpt.start()) : null)
        @template.parts.step("Newer", !page.follows() && excerpt.end() < excerpt.fileSize() ? page.tail().with("from", excerpt.end()) : null)
      @else
        <span>${Units.count(results.hits().size(), "line")}, newest first</span>
        @template.parts.step("Further back", results.searchedFrom() > 0 ? visit.here().with("to", results.searchedFrom()) : null)
      @endif
      @template.parts.step("Follow", page.follows() ? null : page.tail())
    </nav>
  </div>
  @if(results != null)
    <section class="card" id="results">
      @if(results.hits().isEmpty())
        <p class="nothing">${!results.problem().isEmpty() ? results.problem() : results.searchedFrom() > 0 ? "No match so far. There is more to search further back." : "No match."}</p>
      @else
        @template.parts.hits(results.hits())
      @endif
    </section>
  @elseif(excerpt.lines().isEmpty())
    <p class="card nothing" id="no-lines">Nothing has been written here.</p>
  @else
    <div class="card log" id="log" tabindex="0" role="region" aria-label="Lines of the log" data-follows="${page.follows()}" data-opens-at-end="${visit.here().get("from").isEmpty()}">
      @for(var line : excerpt.lines())<div id="at-${line.offset()}" class="${line.level()}" aria-current="${line.offset() == wanted ? "true" : null}">${line.text()}</div>@endfor
    </div>
  @endif
`)
