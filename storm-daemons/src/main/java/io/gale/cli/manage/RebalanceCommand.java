package io.gale.cli.manage;

import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.generated.Control;
import io.gale.text.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rebalance",
        header = "Change a topology's workers and executors, losing no tuple.",
        description = "New workers start first. Then the spouts pause while the topology drains, and executors that"
                + " do not change keep running. The command prints what moves and waits for the result; Ctrl-C stops"
                + " only the waiting.",
        footer = {
            "  storm rebalance orders -n 3 -e parse=8 -e store=2",
            "  storm rebalance orders -t '{\"topology.max.spout.pending\": 500}'"
        })
public final class RebalanceCommand extends NimbusCommand {
    private static final long POLL_MILLIS = 100;

    /** A component's id may itself hold an equals sign. */
    private static final Pattern EXECUTORS = Pattern.compile("(?<component>.+)=(?<count>-?\\d{1,9})");

    @Parameters(paramLabel = "NAME", description = "The topology.")
    private String name = "";

    @Option(
            names = {"-n", "--num-workers"},
            paramLabel = "WORKERS",
            description = "The number of worker processes.")
    private @Nullable Integer workers;

    @Option(
            names = {"-e", "--executor", "--executors"},
            paramLabel = "COMPONENT=COUNT",
            description = "A component's threads, up to its number of tasks. Repeatable.")
    private List<String> executors = new ArrayList<>();

    @Option(
            names = {"-w", "--wait", "--wait-time-secs"},
            paramLabel = "SECONDS",
            description = "The longest time to drain. Default: the message timeout.")
    private @Nullable Integer waitSeconds;

    @Option(
            names = {"-t", "--topology-conf"},
            paramLabel = "JSON",
            description = "Settings to change.")
    private @Nullable String settings;

    @Option(
            names = {"-r", "--resources"},
            paramLabel = "JSON",
            description = "Resource requests to change, as {component: {resource: amount}}.")
    private @Nullable String resources;

    private final RebalanceOptions options = new RebalanceOptions();

    @Override
    protected void checkArguments() {
        Refusal.requireAtLeast(1, "-n", workers);
        Refusal.requireAtLeast(0, "-w", waitSeconds);
        executors.forEach(this::addExecutorCount);
        if (workers != null) {
            options.set_num_workers(workers);
        }
        if (waitSeconds != null) {
            options.set_wait_secs(waitSeconds);
        }
        if (settings != null) {
            options.set_topology_conf_overrides(Json.write(object("-t", settings)));
        }
        if (resources != null) {
            object("-r", resources)
                    .forEach((component, amounts) ->
                            options.put_to_topology_resources_overrides(component, amounts(component, amounts)));
        }
    }

    private void addExecutorCount(String typed) {
        Matcher given = EXECUTORS.matcher(typed);
        if (!given.matches()) {
            throw new Refusal("-e takes COMPONENT=COUNT, such as parse=4, not '" + typed + "'.");
        }
        int count = Integer.parseInt(given.group("count"));
        Refusal.requireAtLeast(1, "-e " + given.group("component"), count);
        options.put_to_num_executors(given.group("component"), count);
    }

    @Override
    protected void run(Control.Iface nimbus) throws TException, InterruptedException {
        nimbus.rebalance(name, options);
        RebalanceNarrator narrator = new RebalanceNarrator(name, output());
        long start = System.nanoTime();
        try {
            while (narrator.tell(nimbus.getRebalanceProgress(name), Duration.ofNanos(System.nanoTime() - start))) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (TTransportException e) {
            throw new Refusal("Lost Nimbus while waiting. The rebalance is stored, and the next leader finishes it."
                    + " 'storm list' shows REBALANCING until then.");
        }
    }

    private static Map<String, Object> object(String flag, String json) {
        try {
            return Json.parseObject(json);
        } catch (IllegalArgumentException e) {
            throw new Refusal(flag + " takes a JSON object such as '{\"key\": 1}', not: " + json);
        }
    }

    private static Map<String, Double> amounts(String component, @Nullable Object given) {
        if (!(given instanceof Map<?, ?> map && map.values().stream().allMatch(Number.class::isInstance))) {
            throw new Refusal("-r needs an object of resources and numbers for " + component + ", not " + given + ".");
        }
        Map<String, Double> amounts = new HashMap<>();
        map.forEach((resource, amount) -> amounts.put(resource.toString(), ((Number) amount).doubleValue()));
        return amounts;
    }
}
