package io.gale.ui.api;

import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.Figures;
import io.gale.generated.TopologyStatistics;
import io.gale.ui.cluster.Statistics;
import io.javalin.http.Context;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;

/** A request about one topology: its id, {@code window} and {@code sys}. It fetches each window once, when needed. */
final class TopologyQuery {
    private final Control.Iface nimbus;
    private final TopologySummary summary;
    private final Window window;
    private final boolean withSystem;
    private final boolean withExecutors;
    private final Map<Window, TopologyStatistics> fetched = new EnumMap<>(Window.class);

    private TopologyQuery(Control.Iface nimbus, Context request, boolean withExecutors) throws TException {
        this.nimbus = nimbus;
        this.window = Window.askedIn(request);
        this.withSystem = asksForSystem(request);
        this.withExecutors = withExecutors;
        this.summary = nimbus.getTopologySummary(request.pathParam("id"));
    }

    static TopologyQuery ofComponents(Control.Iface nimbus, Context request) throws TException {
        return new TopologyQuery(nimbus, request, false);
    }

    static TopologyQuery ofExecutors(Control.Iface nimbus, Context request) throws TException {
        return new TopologyQuery(nimbus, request, true);
    }

    static boolean asksForSystem(Context request) {
        String sys = request.queryParam("sys");
        return "1".equals(sys) || Boolean.parseBoolean(sys);
    }

    TopologySummary summary() {
        return summary;
    }

    Window window() {
        return window;
    }

    boolean withSystem() {
        return withSystem;
    }

    /** Returns the components that were asked for. */
    List<ComponentFigures> components(Window in) throws TException {
        return Statistics.components(statistics(in), withSystem);
    }

    ComponentFigures component(String id, Window in) throws TException {
        return Statistics.component(statistics(in), id);
    }

    /** Returns the streams that were asked for, of a component or of one of its executors. */
    Streams streams(ComponentFigures component, Figures figures) {
        return Streams.of(List.of(figures), withSystem || Utils.isSystemId(component.get_id()));
    }

    Streams streams(ComponentFigures component) {
        return streams(component, component.get_figures());
    }

    /** Returns the counts and latencies of a component, or of one of its executors. */
    Row totals(ComponentFigures component, Figures figures) {
        Streams streams = streams(component, figures);
        return streams.sent().with(Statistics.isSpout(component) ? streams.completed() : streams.executed());
    }

    /** As in Storm, it is that of the last ten minutes, whatever the window. */
    double capacity(String component) throws TException {
        return component(component, Window.TEN_MINUTES).get_figures().get_capacity();
    }

    Bottleneck bottleneck() throws TException {
        return statistics(window).get_bottleneck();
    }

    private TopologyStatistics statistics(Window in) throws TException {
        TopologyStatistics statistics = fetched.get(in);
        if (statistics == null) {
            boolean detailed = withExecutors && (in == window || in == Window.TEN_MINUTES);
            statistics = nimbus.getTopologyStatistics(summary.get_name(), in.span, detailed);
            fetched.put(in, statistics);
        }
        return statistics;
    }
}
