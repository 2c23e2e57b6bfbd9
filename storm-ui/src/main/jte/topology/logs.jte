@import io.gale.ui.pages.LogsTab
@import io.gale.ui.pages.Visit
@import io.gale.ui.pages.WorkerTables
@import io.gale.ui.view.Address
@import io.gale.ui.view.ElementIds
@import java.util.List
@param LogsTab page
@param Visit visit
!{var head = page.head();}
!{int shown = 10;}
@template.topology.frame(head = head, visit = visit, tab = "Logs", live = page.text().isEmpty(), content = @`
  <form class="controls" id="search" role="search" action="topology.html">
    <input type="hidden" name="id" value="${head.id()}">
    <input type="hidden" name="tab" value="logs">
    <input type="search" name="q" value="${page.text()}" maxlength="500" placeholder="Search the logs of all workers" aria-label="Search the logs of all workers" spellcheck="false">
    <button>Search</button>
  </form>
  @for(var result : page.results())
    <section class="card">
      <header>
        <h2><a href="${result.log().href()}">${WorkerTables.nameOf(result.worker())}</a></h2>
        @if(result.hits().size() > shown || result.searchedFrom() > 0)
          <a class="button" href="${result.log().with("q", page.text()).href()}">Search further back</a>
        @endif
      </header>
      @if(result.hits().isEmpty())
        <p class="nothing">${!result.problem().isEmpty() ? result.problem() : result.searchedFrom() > 0 ? "No match in the latest part of its log." : "No match in its current log."}</p>
      @else
        @template.parts.hits(result.hits().subList(0, Math.min(shown, result.hits().size())))
      @endif
    </section>
  @endfor
  <div class="pair" id="logging">
    <section class="card">
      <header><h2>Logs of workers <span class="count">${head.workers().size()}</span></h2></header>
      <ul class="rows">
        @for(var worker : head.workers())
          <li><a href="${Address.log(worker.get_id()).href()}">${WorkerTables.nameOf(worker.get_id())}</a> <bdi class="soft">${String.join(", ", worker.get_executors().keySet().stream().sorted().toList())}</bdi></li>
        @else
          <li class="soft">It has no worker.</li>
        @endfor
      </ul>
    </section>
    <section class="card" id="levels">
      <header>
        <h2>Log levels</h2>
        @if(visit.mayAct() && head.takesCommands())<button type="button" data-opens="level-dialog">Set a level</button>@endif
      </header>
      <ul class="rows">
        @for(var level : page.levels().entrySet())
          <li id="${ElementIds.of("level", level.getKey())}">
            <code>${level.getKey()}</code> <b>${level.getValue().get_target_log_level()}</b>
            <span class="soft">${LogsTab.expiryOf(level.getValue(), visit)}</span>
            @if(visit.mayAct())<button type="button" data-opens="${ElementIds.of("reset", level.getKey())}">Reset</button>@endif
          </li>
        @else
          <li class="soft">Every logger has its usual level.</li>
        @endfor
      </ul>
    </section>
  </div>
`, dialogs = @`
  @template.parts.dialog(id = "level-dialog", title = "Set a log level in " + head.name(), verb = "Set", action = "setLevel", route = head.route("logconfig"), subject = head.name(), content = @`
    <p>It applies to all workers at once. A logger is a class or a package, or ROOT for all.</p>
    <label class="field">Logger <input name="logger" value="ROOT" required spellcheck="false"></label>
    <label class="field">Level
      <select name="level">
        @for(String level : List.of("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "OFF"))<option selected="${level.equals("DEBUG")}">${level}</option>@endfor
      </select>
    </label>
    <label class="field">Seconds <small>0 for no limit</small><input type="number" name="timeout" min="0" max="31536000" value="300" required></label>
  `)
  @for(String logger : page.levels().keySet())
    @template.parts.dialog(id = ElementIds.of("reset", logger), title = "Reset the level of " + logger + "?", verb = "Reset", action = "resetLevel", route = head.route("logconfig"), subject = head.name(), content = @`
      <p>It goes back to its usual level in all workers.</p>
      <input type="hidden" name="logger" value="${logger}">
    `)
  @endfor
`)
