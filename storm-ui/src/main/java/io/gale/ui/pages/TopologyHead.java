package io.gale.ui.pages;

import io.gale.config.Settings;
import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyGlance;
import io.gale.generated.TopologyStatistics;
import io.gale.generated.Verdict;
import io.gale.generated.WorkerState;
import io.gale.text.Json;
import io.gale.ui.http.Problem;
import io.gale.ui.insight.Finding;
import io.gale.ui.insight.Health;
import io.gale.ui.insight.Suggestion;
import io.gale.ui.view.Address;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/**
 * What stands above every tab of a topology: its name, its health, and what can be done with it.
 *
 * @param conf its settings, with their secrets: never to be shown as they are
 * @param now its last ten seconds, without executors
 */
public record TopologyHead(
        TopologySummary summary,
        Map<String, Object> conf,
        TopologyStatistics now,
        List<WorkerState> workers,
        List<Finding> findings) {

    static TopologyHead load(Control.Iface nimbus, Visit visit, String idOrName) throws TException {
        TopologySummary summary = find(nimbus, idOrName);
        boolean broken = summary.get_status().equals("BROKEN");
        Map<String, Object> conf = broken ? Map.of() : Json.parseObject(nimbus.getTopologyConf(summary.get_id()));
        TopologyStatistics now = broken
                ? nothingOf(summary)
                : nimbus.getTopologyStatistics(summary.get_name(), StatisticsWindow.TEN_SECONDS, false);
        List<WorkerState> workers = nimbus.getWorkerStates(summary.get_id());
        TopologyGlance glance =
                nimbus.getTopologyGlances(summary.get_id()).stream().findAny().orElse(null);
        if (glance != null) {
            // The sampled verdict may be seconds older than the graph below it.
            glance.set_bottleneck(now.get_bottleneck());
        }
        return new TopologyHead(summary, conf, now, workers, Health.of(summary, glance, workers, visit.nowMillis()));
    }

    /** A name makes an address that outlives a new submit. */
    private static TopologySummary find(Control.Iface nimbus, String idOrName) throws TException {
        try {
            return nimbus.getTopologySummary(idOrName);
        } catch (NotAliveException noSuchId) {
            try {
                return nimbus.getTopologySummaryByName(idOrName);
            } catch (NotAliveException noSuchName) {
                throw Problem.notFound(
                        "The topology " + idOrName + " is not running. It has been killed, or was never submitted.");
            }
        }
    }

    public String id() {
        return summary.get_id();
    }

    public String name() {
        return summary.get_name();
    }

    public boolean is(String status) {
        return summary.get_status().equals(status);
    }

    /** Returns whether anything but a kill can be asked of it. */
    public boolean takesCommands() {
        return !is("KILLED") && !is("BROKEN");
    }

    public String route(String action) {
        return Address.action(id(), action);
    }

    public List<ComponentFigures> components() {
        return now.get_components();
    }

    public int wantedWorkers() {
        return new Settings(conf).integer(Config.TOPOLOGY_WORKERS, 1);
    }

    /** Returns how long a kill waits unless it is told. */
    public int waitSecs() {
        return new Settings(conf).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 0);
    }

    public Optional<Suggestion> suggestion() {
        return Suggestion.in(now.get_bottleneck());
    }

    private static TopologyStatistics nothingOf(TopologySummary summary) {
        return new TopologyStatistics(
                summary.get_id(),
                summary.get_name(),
                StatisticsWindow.TEN_SECONDS,
                List.of(),
                new Bottleneck(Verdict.UNKNOWN, ""));
    }
}
