package io.gale.cli.top;

import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.generated.Control;
import io.gale.generated.StatisticsWindow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "top",
        header = "Show live rates, latencies and queues, and name the bottleneck.",
        description = "On a terminal it refreshes until Ctrl-C. Into a pipe or a file, and with --json, it prints once,"
                + " unless -i is given.",
        footer = {
            "  storm top",
            "  storm top orders --executors",
            "  storm top orders --window all --json | jq '.components[] | {id, acked: .figures.acked.total}'"
        })
public final class TopCommand extends NimbusCommand {
    private static final Map<String, StatisticsWindow> WINDOWS = Map.of(
            "10s", StatisticsWindow.TEN_SECONDS,
            "10m", StatisticsWindow.TEN_MINUTES,
            "3h", StatisticsWindow.THREE_HOURS,
            "1d", StatisticsWindow.ONE_DAY,
            "all", StatisticsWindow.ALL_TIME);

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "The topology. Default: all of them.")
    private @Nullable String name;

    @Option(
            names = {"-e", "--executors"},
            description = "Add a row for each executor.")
    private boolean withExecutors;

    @Option(
            names = {"-w", "--window"},
            paramLabel = "SPAN",
            description = "What the figures cover: 10s (the default), 10m, 3h, 1d or all.")
    private String window = "10s";

    @Option(
            names = {"-i", "--interval"},
            paramLabel = "SECONDS",
            description = "The time between looks. Default: 1.")
    private @Nullable Integer seconds;

    @Mixin
    private JsonFlag json = new JsonFlag();

    @Override
    protected void checkArguments() {
        Refusal.requireAtLeast(1, "-i", seconds);
        if (!WINDOWS.containsKey(window)) {
            throw new Refusal("--window takes 10s, 10m, 3h, 1d or all, not '" + window + "'.");
        }
    }

    @Override
    protected void run(Control.Iface nimbus) throws TException, InterruptedException {
        List<TopologyView> views = look(nimbus);
        if (Screen.isAvailable() && !json.wanted()) {
            try (Screen screen = Screen.takeOver()) {
                outlastNimbus(news -> screen.show(List.of(news)));
                for (; ; views = lookAgain(nimbus)) {
                    screen.show(page(views));
                }
            }
        }
        print(views);
        outlastNimbus(output()::note);
        while (seconds != null && !output().isClosed()) {
            print(lookAgain(nimbus));
        }
    }

    private void print(List<TopologyView> views) {
        if (json.wanted()) {
            views.forEach(view -> output().json(view.fields()));
        } else {
            page(views).forEach(output()::line);
        }
    }

    private static List<String> page(List<TopologyView> views) {
        return views.isEmpty()
                ? List.of("No topologies running.")
                : views.stream().flatMap(view -> view.lines().stream()).toList();
    }

    private List<TopologyView> lookAgain(Control.Iface nimbus) throws TException, InterruptedException {
        TimeUnit.SECONDS.sleep(seconds == null ? 1 : seconds);
        return look(nimbus);
    }

    private List<TopologyView> look(Control.Iface nimbus) throws TException {
        if (name != null) {
            return List.of(view(nimbus, nimbus.getTopologySummaryByName(name)));
        }
        List<TopologySummary> topologies = new ArrayList<>(nimbus.getTopologySummaries());
        topologies.sort(Comparator.comparing(TopologySummary::get_name));
        List<TopologyView> views = new ArrayList<>();
        for (TopologySummary topology : topologies) {
            try {
                views.add(view(nimbus, topology));
            } catch (NotAliveException e) {
                // It ended between the two calls.
            }
        }
        return views;
    }

    private TopologyView view(Control.Iface nimbus, TopologySummary topology) throws TException {
        return new TopologyView(
                topology, nimbus.getTopologyStatistics(topology.get_name(), WINDOWS.get(window), withExecutors));
    }
}
