package io.gale.cli.inspect;

import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.TerminalText;
import io.gale.generated.Control;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "list",
        header = "List the topologies, and say why any lacks slots.",
        footer = {"  storm list", "  storm list --json | jq -r '.[].name'"})
public final class ListCommand extends NimbusCommand {
    @Mixin
    private JsonFlag json = new JsonFlag();

    @Override
    protected void run(Control.Iface nimbus) throws TException {
        List<TopologySummary> topologies = nimbus.getTopologySummaries().stream()
                .sorted(Comparator.comparing(TopologySummary::get_name))
                .toList();
        if (json.wanted()) {
            output().json(topologies.stream().map(ListCommand::fields).toList());
        } else if (topologies.isEmpty()) {
            output().line("No topologies running.");
        } else {
            printTable(topologies);
        }
    }

    private void printTable(List<TopologySummary> topologies) {
        String header =
                row("Topology_name", "Status", "Num_tasks", "Num_workers", "Uptime_secs", "Topology_Id", "Owner");
        output().line(header);
        output().line("-".repeat(header.length()));
        for (TopologySummary topology : topologies) {
            output().line(row(
                    topology.get_name(),
                    topology.get_status(),
                    topology.get_num_tasks(),
                    topology.get_num_workers(),
                    topology.get_uptime_secs(),
                    topology.get_id(),
                    topology.get_owner()));
        }
        for (TopologySummary topology : topologies) {
            if (!schedulerStatus(topology).isEmpty()) {
                output().note("Note on " + topology.get_name() + ": " + schedulerStatus(topology));
            }
        }
    }

    /** Storm's columns, which scripts cut up. */
    private static String row(Object... cells) {
        return String.format(
                "%-20s %-10s %-10s %-12s %-12s %-20s %-20s",
                Arrays.stream(cells)
                        .map(cell -> TerminalText.cell(String.valueOf(cell)))
                        .toArray());
    }

    private static Map<String, Object> fields(TopologySummary topology) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", topology.get_name());
        fields.put("id", topology.get_id());
        fields.put("status", topology.get_status());
        fields.put("tasks", topology.get_num_tasks());
        fields.put("executors", topology.get_num_executors());
        fields.put("workers", topology.get_num_workers());
        fields.put("uptimeSeconds", topology.get_uptime_secs());
        fields.put("owner", topology.get_owner());
        fields.put("schedulerStatus", schedulerStatus(topology));
        return fields;
    }

    private static String schedulerStatus(TopologySummary topology) {
        return Objects.requireNonNullElse(topology.get_sched_status(), "");
    }
}
