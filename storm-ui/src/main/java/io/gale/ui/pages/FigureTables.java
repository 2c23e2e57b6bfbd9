package io.gale.ui.pages;

import io.gale.generated.ComponentFigures;
import io.gale.generated.Count;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.Figures;
import io.gale.generated.InputStatistics;
import io.gale.generated.OutputStatistics;
import io.gale.generated.WorkerId;
import io.gale.ui.graph.Wire;
import io.gale.ui.insight.Condition;
import io.gale.ui.insight.Skew;
import io.gale.ui.view.Address;
import io.gale.ui.view.Cell;
import io.gale.ui.view.Span;
import io.gale.ui.view.Table;
import io.gale.ui.view.Tone;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The tables of a topology's figures. A component and its executors have the same columns. */
record FigureTables(String topologyId, Address here) {
    private record Flow(Wire wire, Optional<InputStatistics> counted) {
        Cell cell(Function<InputStatistics, Cell> figure) {
            return counted.map(figure).orElse(Cell.NONE);
        }
    }

    Table<ComponentFigures> spouts(List<ComponentFigures> spouts) {
        return spoutColumns(components("spouts", "Spouts", spouts), ComponentFigures::get_figures)
                .at(here);
    }

    Table<ComponentFigures> bolts(List<ComponentFigures> bolts) {
        return boltColumns(components("bolts", "Bolts", bolts), ComponentFigures::get_figures)
                .at(here);
    }

    Table<ExecutorFigures> executors(ComponentFigures component, Skew skew) {
        Table.Builder<ExecutorFigures> table = Table.of(
                        "executors", "Executors", component.get_executors(), Skew::tasksOf)
                .text(
                        "Tasks",
                        executor -> Cell.of(
                                        Skew.tasksOf(executor),
                                        executor.get_tasks().get_task_start())
                                .markedIf(executor.is_set_stuck() || !executor.is_reporting(), Tone.BAD))
                .text("Worker", this::worker)
                .number(
                        "Uptime",
                        executor -> executor.is_reporting()
                                ? Cell.duration((long) executor.get_uptime_secs())
                                : Cell.of("No report", -1))
                .number(
                        "Share",
                        "Its tuples, as a multiple of the mean",
                        executor -> multiple(skew.multipleOf(executor))
                                .withBar(skew.multipleOf(executor) / Math.max(1, component.get_skew())));
        return (skew.ofSpout()
                        ? spoutColumns(table, ExecutorFigures::get_figures)
                        : boltColumns(table, ExecutorFigures::get_figures))
                .at(here);
    }

    /** Lists those of the wires that lead into the receivers. */
    Table<?> wires(String caption, List<Wire> wires, List<ComponentFigures> receivers) {
        List<Flow> flows = receivers.stream()
                .flatMap(receiver -> wires.stream()
                        .filter(wire -> wire.to().equals(receiver.get_id()))
                        .map(wire -> new Flow(wire, wire.figuresIn(receiver))))
                .toList();
        return Table.of("streams", caption, flows, flow -> flow.wire.key())
                .text("From", flow -> component(flow.wire.from()))
                .text("Stream", flow -> Cell.of(flow.wire.stream()))
                .text("To", flow -> component(flow.wire.to()))
                .text("Grouping", flow -> Cell.of(flow.wire.grouping()))
                .number(counted("Executed"), flow -> flow.cell(input -> count(input.get_executed())))
                .number(counted("Acked"), flow -> flow.cell(input -> count(input.get_acked())))
                .number(counted("Failed"), flow -> flow.cell(input -> failures(input.get_failed())))
                .number(
                        "Execute",
                        "Mean time in execute",
                        flow -> flow.cell(input -> Cell.millis(input.get_execute_ms())))
                .number(
                        "Process",
                        "Mean time until the ack",
                        flow -> flow.cell(input -> Cell.millis(input.get_process_ms())))
                .at(here);
    }

    Table<OutputStatistics> outputs(ComponentFigures component, boolean ofSpout) {
        List<OutputStatistics> shown = component.get_figures().get_outputs().stream()
                .filter(output -> !output.is_system() || here.showsSystem())
                .toList();
        Table.Builder<OutputStatistics> table = Table.of("outputs", "Outputs", shown, OutputStatistics::get_stream)
                .text("Stream", output -> Cell.of(output.get_stream()))
                .number(counted("Emitted"), output -> count(output.get_emitted()))
                .number(
                        counted("Transferred"),
                        "Copies sent to subscribers",
                        output -> count(output.get_transferred()));
        if (ofSpout) {
            table.number(counted("Acked"), output -> count(output.get_acked()))
                    .number(counted("Failed"), output -> failures(output.get_failed()))
                    .number("Complete", "Mean time until the ack", output -> Cell.millis(output.get_complete_ms()));
        }
        return table.at(here);
    }

    private Table.Builder<ComponentFigures> components(String id, String caption, List<ComponentFigures> components) {
        return Table.of(id, caption, components, ComponentFigures::get_id)
                .text("Component", component -> component(component.get_id()))
                .number("Executors", component -> Cell.of(component.get_num_executors()))
                .number("Tasks", component -> Cell.of(component.get_num_tasks()))
                .number(
                        "Skew",
                        "The tuples of the executor with most, as a multiple of the mean",
                        component -> multiple(component.get_skew()));
    }

    private <T> Table.Builder<T> spoutColumns(Table.Builder<T> table, Function<T, Figures> of) {
        return table.number(counted("Emitted"), of.andThen(figures -> count(figures.get_emitted())))
                .number(
                        counted("Transferred"),
                        "Copies sent to subscribers",
                        of.andThen(figures -> count(figures.get_transferred())))
                .number(counted("Acked"), of.andThen(figures -> count(figures.get_acked())))
                .number(counted("Failed"), "Failed or timed out", of.andThen(figures -> failures(figures.get_failed())))
                .number(
                        "Complete",
                        "Mean time from an emit to the ack of its whole tree",
                        of.andThen(figures -> Cell.millis(figures.get_complete().get_mean_ms())))
                .number(
                        "p99",
                        "99th percentile of that time",
                        of.andThen(figures -> Cell.millis(figures.get_complete().get_p99_ms())))
                .number("Pending", "Trees that are open now", of.andThen(figures -> Cell.of(figures.get_pending())))
                .number("Held back", "Time spent waiting for room or for acks", of.andThen(FigureTables::heldBack));
    }

    private <T> Table.Builder<T> boltColumns(Table.Builder<T> table, Function<T, Figures> of) {
        return table.number(counted("Executed"), of.andThen(figures -> count(figures.get_executed())))
                .number(counted("Emitted"), of.andThen(figures -> count(figures.get_emitted())))
                .number(counted("Failed"), of.andThen(figures -> failures(figures.get_failed())))
                .number(
                        "Execute",
                        "Mean time in execute",
                        of.andThen(figures -> Cell.millis(figures.get_execute().get_mean_ms())))
                .number(
                        "p99",
                        "99th percentile of the time in execute",
                        of.andThen(figures -> Cell.millis(figures.get_execute().get_p99_ms())))
                .number("Queued", "Tuples in the inbox now", of.andThen(figures -> Cell.of(figures.get_queued())))
                .number("Busy", "Time spent working: Storm's capacity", of.andThen(FigureTables::busy))
                .number("Held back", "Time spent waiting for room downstream", of.andThen(FigureTables::heldBack));
    }

    private Cell component(String id) {
        // Ticks come from a component that has no page.
        return id.equals("__system") ? Cell.of(id) : Cell.of(id).linkedTo(here.component(topologyId, id));
    }

    private Cell worker(ExecutorFigures executor) {
        if (!executor.is_set_host()) {
            return Cell.NONE;
        }
        WorkerId worker = new WorkerId(topologyId, executor.get_host(), executor.get_port());
        return Cell.of(WorkerTables.nameOf(worker)).linkedTo(Address.log(worker));
    }

    private String counted(String what) {
        return here.span() == Span.NOW ? what + "/s" : what;
    }

    private Cell count(Count count) {
        return Cell.of(count, here.span());
    }

    private Cell failures(Count failed) {
        return count(failed).markedIf(failed.get_total() > 0, Tone.BAD);
    }

    private static Cell multiple(double ofMean) {
        return ofMean == 0 ? Cell.NONE : Cell.of(Skew.times(ofMean), ofMean).markedIf(ofMean >= Skew.MARKED, Tone.WARN);
    }

    private static Cell busy(Figures figures) {
        return Cell.share(figures.get_capacity()).markedIf(figures.get_capacity() >= Condition.BUSY_FROM, Tone.WARN);
    }

    private static Cell heldBack(Figures figures) {
        return Cell.share(figures.get_held_back());
    }
}
