package io.gale.cli.inspect;

import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.cli.base.TerminalText;
import io.gale.generated.Control;
import io.gale.topology.Components;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorStats;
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
        Map<ExecutorInfo, Long> counts = new HashMap<>();
        update(counts, executors(nimbus, id));
        long before = System.nanoTime();
        while (!output().isClosed()) {
            TimeUnit.SECONDS.sleep(seconds);
            List<ExecutorSummary> executors = executors(nimbus, id);
            long now = System.nanoTime();
            print(id, executors.size(), TimeUnit.NANOSECONDS.toMillis(now - before), update(counts, executors));
            before = now;
        }
    }

    /** Returns how much the counts grew. One that fell belongs to an executor that started again from 0. */
    private long update(Map<ExecutorInfo, Long> counts, List<ExecutorSummary> executors) {
        long growth = 0;
        for (ExecutorSummary executor : executors) {
            if (executor.is_set_stats()) {
                long count = count(executor.get_stats());
                Long last = counts.put(executor.get_executor_info(), count);
                growth += last == null || count < last ? count : count - last;
            }
        }
        return growth;
    }

    private long count(ExecutorStats stats) {
        return (watched == Watched.emitted ? stats.get_emitted() : stats.get_transferred())
                .getOrDefault(":all-time", Map.of())
                .getOrDefault(stream, 0L);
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

    private List<ExecutorSummary> executors(Control.Iface nimbus, String id) throws TException {
        return topology(nimbus).get_executors().stream()
                .filter(executor -> executor.get_component_id().equals(id))
                .toList();
    }

    private TopologyInfo topology(Control.Iface nimbus) throws TException {
        GetInfoOptions noErrors = new GetInfoOptions();
        noErrors.set_num_err_choice(NumErrorsChoice.NONE);
        return nimbus.getTopologyInfoByNameWithOpts(name, noErrors);
    }
}
