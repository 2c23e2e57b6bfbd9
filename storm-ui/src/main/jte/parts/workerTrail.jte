@import io.gale.generated.WorkerId
@import io.gale.ui.pages.WorkerTables
@import io.gale.ui.view.Address
@param WorkerId worker
<a href="${Address.CLUSTER.topology(worker.get_topology_id()).with("tab", "logs").href()}">${WorkerTables.topologyOf(worker)}</a>
<a href="${Address.log(worker).href()}">${WorkerTables.nameOf(worker)}</a>
