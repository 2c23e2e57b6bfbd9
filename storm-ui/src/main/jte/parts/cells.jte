@import io.gale.ui.view.Table
@param Table<?> table
@param Table.Row<?> row
@param int from
@for(int column = from; column < row.cells().size(); column++)
  <td class="${table.headings().get(column).numeric() ? "number" : null}">@template.parts.cell(row.cells().get(column))</td>
@endfor
