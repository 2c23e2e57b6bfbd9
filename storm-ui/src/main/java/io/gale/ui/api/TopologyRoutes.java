package io.gale.ui.api;

import static java.util.Comparator.comparing;

import io.gale.config.Settings;
import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.WorkerState;
import io.gale.text.Json;
import io.gale.text.Secrets;
import io.gale.ui.cluster.Statistics;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/** The list of topologies, and each one as a whole. */
final class TopologyRoutes {
    private TopologyRoutes() {}

    static Row summaries(Control.Iface nimbus) throws TException {
        ClusterSummary cluster = nimbus.getClusterInfo();
        return list(cluster.get_topologies(), cluster.get_nimbuses_size());
    }

    static Row list(List<TopologySummary> topologies, int nimbuses) {
        List<Row> rows = topologies.stream()
                .sorted(comparing(TopologySummary::get_name))
                .map(topology -> Rows.topology(topology, nimbuses))
                .toList();
        return new Row().with("topologies", rows);
    }

    static Row history(Control.Iface nimbus) throws TException {
        List<String> ids = nimbus.getTopologySummaries().stream()
                .map(TopologySummary::get_id)
                .sorted()
                .toList();
        return new Row().with("topo-history", ids);
    }

    static Row workers(Control.Iface nimbus, Context request) throws TException {
        String id = nimbus.getTopologySummary(request.pathParam("id")).get_id();
        List<Row> workers = nimbus.getWorkerStates(id).stream()
                .map(WorkerState::get_id)
                .map(worker -> new Row().with("host", worker.get_host()).with("port", worker.get_port()))
                .toList();
        return new Row().with("hostPortList", workers);
    }

    static Row topology(Control.Iface nimbus, Context request) throws TException {
        TopologyQuery query = TopologyQuery.ofComponents(nimbus, request);
        TopologySummary summary = query.summary();
        Map<String, Object> conf = Json.parseObject(nimbus.getTopologyConf(summary.get_id()));
        TopologyInfo info = nimbus.getTopologyInfo(summary.get_id());
        Map<String, List<ErrorInfo>> errors = info.get_errors();
        List<Row> spouts = new ArrayList<>();
        List<Row> bolts = new ArrayList<>();
        for (ComponentFigures component : query.components(query.window())) {
            Row row = component(query, component).with(lastError(errors.getOrDefault(component.get_id(), List.of())));
            (Statistics.isSpout(component) ? spouts : bolts).add(row);
        }
        List<Row> workers = nimbus.getWorkerStates(summary.get_id()).stream()
                .map(worker -> Rows.worker(worker, summary.get_name(), query.withSystem()))
                .toList();
        return Rows.topology(summary, nimbus.getClusterInfo().get_nimbuses_size())
                .with("msgTimeout", new Settings(conf).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS))
                .with("window", query.window().key)
                .with("windowHint", query.window().hint())
                .with(Rows.sampling(info, summary.get_id()))
                .with("topologyStats", byWindow(query))
                .with("spouts", spouts)
                .with("bolts", bolts)
                .with("workers", workers)
                .with("bottleneck", bottleneck(query.bottleneck()))
                .with("configuration", Secrets.hideIn(conf));
    }

    /** All components add to what was sent, but only spouts have trees that complete. */
    private static List<Row> byWindow(TopologyQuery query) throws TException {
        List<Row> rows = new ArrayList<>();
        for (Window window : Window.STORMS) {
            Streams all = Streams.of(
                    query.components(window).stream()
                            .map(ComponentFigures::get_figures)
                            .toList(),
                    query.withSystem());
            rows.add(window.row().with(all.sent()).with(all.completed()));
        }
        return rows;
    }

    private static Row component(TopologyQuery query, ComponentFigures component) throws TException {
        boolean spout = Statistics.isSpout(component);
        Row row = new Row()
                .withId(spout ? "spoutId" : "boltId", component.get_id())
                .with("executors", component.get_num_executors())
                .with("tasks", component.get_num_tasks())
                .with(query.totals(component, component.get_figures()));
        return spout ? row : row.withDecimal("capacity", query.capacity(component.get_id()));
    }

    private static Row lastError(List<ErrorInfo> newestFirst) {
        if (newestFirst.isEmpty()) {
            return new Row()
                    .with("lastError", "")
                    .with("errorTime", null)
                    .with("errorLapsedSecs", null)
                    .with("errorHost", "")
                    .with("errorPort", null);
        }
        return new Row().with("lastError", newestFirst.get(0).get_error()).with(Rows.origin(newestFirst.get(0)));
    }

    private static Row bottleneck(Bottleneck bottleneck) {
        return new Row()
                .with("verdict", bottleneck.get_verdict())
                .with("component", bottleneck.get_component())
                .with("explanation", bottleneck.get_explanation())
                .with("command", bottleneck.get_command());
    }
}
