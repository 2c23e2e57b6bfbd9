package io.gale.cli.top;

import static io.gale.cli.base.TerminalText.count;

import io.gale.cli.base.Table;
import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.Figures;
import io.gale.generated.Latency;
import io.gale.generated.StuckCall;
import io.gale.generated.TopologyStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.generated.TopologySummary;

/** One look at a topology, as text or as the fields of a JSON object. */
record TopologyView(TopologySummary summary, TopologyStatistics statistics) {
    private static final int FRAMES_SHOWN = 5;
    private static final String NONE = "-";

    /** The verdict comes before the table, which a small window may cut short. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(String.join(
                "  ",
                summary.get_name(),
                summary.get_status(),
                count(summary.get_num_workers(), "worker"),
                "up " + Units.duration(summary.get_uptime_secs()),
                "(" + span() + ")"));
        if (summary.is_set_sched_status() && !summary.get_sched_status().isEmpty()) {
            lines.add(summary.get_sched_status());
        }
        Bottleneck bottleneck = statistics.get_bottleneck();
        lines.add(bottleneck.get_explanation());
        if (bottleneck.is_set_command()) {
            lines.add("Try: " + bottleneck.get_command());
        }
        lines.add("");
        lines.addAll(table().lines());
        statistics.get_components().forEach(component -> lines.addAll(stuckCall(component)));
        lines.add("");
        return lines;
    }

    Map<String, Object> fields() {
        Map<String, Object> fields = ThriftFields.of(statistics);
        fields.put("status", summary.get_status());
        fields.put("workers", summary.get_num_workers());
        return fields;
    }

    private String span() {
        return switch (statistics.get_window()) {
            case TEN_SECONDS -> "last 10 s";
            case TEN_MINUTES -> "last 10 min";
            case THREE_HOURS -> "last 3 h";
            case ONE_DAY -> "last day";
            case ALL_TIME -> "since its start";
        };
    }

    private Table table() {
        Table table = new Table().left("  COMPONENT");
        Stream.of("EXEC", "IN/S", "OUT/S", "FAIL/S", "P50", "P99", "BUSY", "HELD", "QUEUE")
                .forEach(table::right);
        for (ComponentFigures component : statistics.get_components()) {
            boolean limits =
                    component.get_id().equals(statistics.get_bottleneck().get_component());
            row(
                    table,
                    (limits ? "> " : "  ") + component.get_id(),
                    component.get_num_executors() + "/" + component.get_num_tasks(),
                    component.get_kind(),
                    component.get_figures());
            for (ExecutorFigures executor : component.get_executors()) {
                row(table, "    " + place(executor), "", component.get_kind(), executor.get_figures());
            }
        }
        return table;
    }

    /** A spout has no input. Its latency is that of whole trees, and its queue is the trees that are open. */
    private static void row(Table table, String label, String executors, ComponentKind kind, Figures figures) {
        boolean spout = kind == ComponentKind.SPOUT;
        Latency latency = spout ? figures.get_complete() : figures.get_execute();
        table.row(
                label,
                executors,
                spout ? NONE : Units.number(figures.get_executed().get_per_second()),
                Units.number(figures.get_emitted().get_per_second()),
                Units.number(figures.get_failed().get_per_second()),
                latency.get_count() == 0 ? NONE : Units.millis(latency.get_p50_ms()),
                latency.get_count() == 0 ? NONE : Units.millis(latency.get_p99_ms()),
                Units.percent(figures.get_capacity()),
                Units.percent(figures.get_held_back()),
                Units.number((double) (spout ? figures.get_pending() : figures.get_queued())));
    }

    private static String place(ExecutorFigures executor) {
        String tasks = "[" + executor.get_tasks().get_task_start() + "-"
                + executor.get_tasks().get_task_end() + "] ";
        if (!executor.is_set_host()) {
            return tasks + "no worker";
        }
        return tasks + executor.get_host() + ":" + executor.get_port() + (executor.is_reporting() ? "" : " (silent)");
    }

    private static List<String> stuckCall(ComponentFigures component) {
        if (component.get_stuck().isEmpty()) {
            return List.of();
        }
        StuckCall call = component.get_stuck().get(0);
        String heading = "Task " + call.get_task() + " of " + component.get_id() + " has been in one call for "
                + Units.duration((long) call.get_seconds()) + ":";
        return Stream.concat(
                        Stream.of("", heading),
                        call.get_stack().stream().limit(FRAMES_SHOWN).map(frame -> "    at " + frame))
                .toList();
    }
}
