package io.gale.ui.pages;

import io.gale.ui.cluster.Supervisors;
import io.gale.ui.view.Address;
import io.gale.ui.view.Cell;
import io.gale.ui.view.Table;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.SupervisorSummary;

/** Tables of supervisors and of Nimbuses. */
final class DaemonTables {
    private DaemonTables() {}

    static Table<SupervisorSummary> supervisors(Supervisors supervisors, Address here) {
        return Table.of("supervisors", "Supervisors", supervisors.all(), SupervisorSummary::get_supervisor_id)
                .text(
                        "Host",
                        supervisor -> Cell.of(supervisor.get_host())
                                .linkedTo(Address.supervisor(supervisor.get_supervisor_id())))
                .text("Version", supervisor -> Cell.of(supervisor.get_version()))
                .number("Slots in use", supervisor -> {
                    int used = supervisor.get_num_used_workers();
                    return Cell.of(used + " of " + supervisor.get_num_workers(), used)
                            .withBar((double) used / Math.max(1, supervisor.get_num_workers()));
                })
                .number("Uptime", supervisor -> Cell.duration(supervisor.get_uptime_secs()))
                .at(here);
    }

    static Table<NimbusSummary> nimbuses(ClusterSummary cluster, Address here) {
        return Table.of("nimbuses", "Nimbus", cluster.get_nimbuses(), DaemonTables::addressOf)
                .text("Address", nimbus -> Cell.of(addressOf(nimbus)))
                .text("Role", nimbus -> Cell.of(nimbus.is_isLeader() ? "Leader" : "Standby"))
                .text("Version", nimbus -> Cell.of(nimbus.get_version()))
                .number("Uptime", nimbus -> Cell.duration(nimbus.get_uptime_secs()))
                .at(here);
    }

    private static String addressOf(NimbusSummary nimbus) {
        return nimbus.get_host() + ":" + nimbus.get_port();
    }
}
