@import gg.jte.Content
@import io.gale.ui.view.Table
@import io.gale.ui.view.Units
@param Table<?> table
@param Content rows = null
@param Content lead = null
@if(!table.rows().isEmpty())
  <section class="card" id="${table.id()}">
    <header>
      <h2 id="${table.id()}-caption">${table.caption()} <span class="count">${Units.exact(table.paging().total())}</span></h2>
      @if(table.paging().total() > table.rows().size())
        <nav class="paging" aria-label="Pages of ${table.caption()}">
          <span>${table.paging().first()}–${table.paging().last()}</span>
          @template.parts.step("Previous", table.paging().previous())
          @template.parts.step("Next", table.paging().next())
        </nav>
      @endif
    </header>
    @if(lead != null)${lead}@endif
    <div class="scroller" id="${table.id()}-rows">
      <table aria-labelledby="${table.id()}-caption">
        <thead>
          <tr>
            @for(var heading : table.headings())
              <th scope="col" class="${heading.numeric() ? "number" : null}" aria-sort="${heading.sorted()}"><a href="${heading.sort().href()}" title="${heading.hint()}" data-in-place>${heading.text()}</a></th>
            @endfor
          </tr>
        </thead>
        <tbody>
          @if(rows != null)
            ${rows}
          @else
            @for(var row : table.rows())
              <tr id="${row.id()}">@template.parts.cells(table, row, 0)</tr>
            @endfor
          @endif
        </tbody>
      </table>
    </div>
  </section>
@endif
