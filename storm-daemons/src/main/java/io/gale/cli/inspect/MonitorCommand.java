package io.gale.cli.inspect;

import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.cli.base.TerminalText;
import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.Count;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyStatistics;
import io.gale.topology.Components;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "monitor",
        header = "Print a stream's throughput every few seconds.",
        description = "The rows are Storm's, separated by tabs. Without -m it lists the components.",
        footer = {"  storm monitor orders", "  storm monitor orders -m parse -s rejects -i 1"})
public final class MonitorCommand extends NimbusCommand {
    /** Named as they are typed. */
    enum Watched {
        emitted,
        transferred
    }

    private record Look(int epoch, long nanos, int executors, long count) {}

    private static final String RULE = "------------------";

    @Parameters(paramLabel = "NAME", description = "The topology.")
    private String name = "";

    @Option(
            names = {"-m", "--component"},
            paramLabel = "COMPONENT",
            description = "The spout or bolt to watch.")
    private @Nullable String component;

    @Option(
            names = {"-s", "--stream"},
            paramLabel = "STREAM",
            description = "Its stream. Default: ${DEFAULT-VALUE}.")
    private String stream = "default";

    @Option(
            names = {"-w", "--watch"},
            paramLabel = "COUNT",
            description = "emitted (the default) or transferred.")
    private Watched watched = Watched.emitted;

    @Option(
            names = {"-i", "--interval"},
            paramLabel = "SECONDS",
            description = "The time between rows. Default: ${DEFAULT-VALUE}.")
    private int seconds = 4;

    @Mixin
    private JsonFlag json = new JsonFlag();

    @Override
    protected void checkArguments() {
        Refusal.requireAtLeast(1, "-i", seconds);
    }

    @Override
    protected void run(Control.Iface nimbus) throws TException, InterruptedException {
        TopologyInfo topology = topology(nimbus);
        SortedSet<String> components = topology.get_executors().stream()
                .map(ExecutorSummary::get_component_id)
                .collect(Collectors.toCollection(TreeSet::new));
        if (component == null) {
            list(components);
            return;
        }
        if (!components.contains(component)) {
            throw new Refusal(name + " runs no component '" + component + "'. It runs " + components + ".");
        }
        ComponentCommon declared =
                Components.of(nimbus.getUserTopology(topology.get_id())).get(component);
        Set<String> streams = new TreeSet<>(
                declared == null ? Set.of() : declared.get_streams().keySet());
        if (!streams.contains(stream) && !stream.startsWith("__")) {
            throw new Refusal(component + " has no stream '" + stream + "'. Give -s one of " + streams + ".");
        }
        watch(nimbus, component);
    }

    private void list(SortedSet<String> components) {
        if (json.wanted()) {
            output().json(List.copyOf(components));
            return;
        }
        output().line("Available components for " + name + " :\n" + RULE);
        components.forEach(id -> output().line(TerminalText.cell(id)));
        output().line(RULE + "\nPlease use -m to specify one component");
    }

    private void watch(Control.Iface nimbus, String id) throws TException, InterruptedException {
        if (!json.wanted()) {
            output().line("topology\tcomponent\tparallelism\tstream\ttime-diff ms\t" + watched + "\tthroughput (Kt/s)");
        }
        outlastNimbus(output()::note);
        Look before = look(nimbus, id);
        while (!output().isClosed()) {
            TimeUnit.SECONDS.sleep(seconds);
            Look now = look(nimbus, id);
            // Totals of different epochs, as before and after a restart of Nimbus, cannot be compared.
            if (now.epoch == before.epoch) {
                print(
                        id,
                        now.executors,
                        TimeUnit.NANOSECONDS.toMillis(now.nanos - before.nanos),
                        now.count - before.count);
            }
            before = now;
        }
    }

    private Look look(Control.Iface nimbus, String id) throws TException {
        TopologyStatistics totals = nimbus.getTopologyStatistics(name, StatisticsWindow.ALL_TIME, false);
        ComponentFigures figures = totals.get_components().stream()
                .filter(each -> each.get_id().equals(id))
                .findAny()
                .orElseThrow(() -> new Refusal(name + " no longer has a component '" + id + "'."));
        long count = figures.get_figures().get_outputs().stream()
                .filter(output -> output.get_stream().equals(stream))
                .map(output -> watched == Watched.emitted ? output.get_emitted() : output.get_transferred())
                .mapToLong(Count::get_total)
                .sum();
        return new Look(totals.get_totals_epoch(), System.nanoTime(), figures.get_num_executors(), count);
    }

    private void print(String id, int executors, long millis, long growth) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("topology", name);
        row.put("component", id);
        row.put("executors", executors);
        row.put("stream", stream);
        row.put("millis", millis);
        row.put(watched.name(), growth);
        row.put("perMilli", (double) growth / millis);
        if (json.wanted()) {
            output().json(row);
        } else {
            output().line(row.values().stream()
                    .map(cell -> TerminalText.cell(cell.toString()))
                    .collect(Collectors.joining("\t")));
        }
    }

    private TopologyInfo topology(Control.Iface nimbus) throws TException {
        GetInfoOptions noErrors = InfoOptions.withErrors(NumErrorsChoice.NONE);
        return nimbus.getTopologyInfoByNameWithOpts(name, noErrors);
    }
}
