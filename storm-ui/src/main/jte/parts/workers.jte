@import io.gale.generated.WorkerState
@import io.gale.ui.pages.Visit
@import io.gale.ui.view.Address
@import io.gale.ui.view.Table
@param Table<WorkerState> workers
@param Visit visit
@template.parts.table(table = workers, rows = @`
  @for(var row : workers.rows())
    <tr id="${row.id()}">
      <td>
        <span class="with-tools">
          ${row.cells().get(0).text()}
          <a class="button" href="${Address.log(row.item().get_id()).href()}">Log</a>
          @if(visit.mayAct() && row.item().is_set_uptime_secs())@template.parts.dumpButton(worker = row.item().get_id())@endif
        </span>
      </td>
      @template.parts.cells(workers, row, 1)
    </tr>
  @endfor
`)
