package io.gale.ui.api;

import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.topology.Components;
import io.gale.ui.cluster.Statistics;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** A topology's graph: an object for each component, with its subscriptions. */
final class VisualizationRoute {
    private VisualizationRoute() {}

    static Row answer(Control.Iface nimbus, Context request) throws TException {
        TopologyQuery query = TopologyQuery.ofComponents(nimbus, request);
        Map<String, ComponentCommon> declared =
                Components.of(nimbus.getUserTopology(query.summary().get_id()));
        Row graph = new Row();
        for (ComponentFigures component : query.components(query.window())) {
            boolean spout = Statistics.isSpout(component);
            Streams streams = query.streams(component);
            graph.with(
                    component.get_id(),
                    new Row()
                            .with(":type", spout ? "spout" : "bolt")
                            .with(":capacity", spout ? 0.0 : query.capacity(component.get_id()))
                            .with(":latency", spout ? streams.completeMs() : streams.executeMs())
                            .with(":transferred", streams.transferred())
                            .with(":inputs", inputs(declared.get(component.get_id()))));
        }
        return graph;
    }

    /** The system's components declare none. */
    private static List<Row> inputs(@Nullable ComponentCommon declared) {
        if (declared == null) {
            return List.of();
        }
        return declared.get_inputs().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(input -> new Row()
                        .with(":component", input.getKey().get_componentId())
                        .with(":stream", input.getKey().get_streamId())
                        .with(":grouping", input.getValue().getSetField().getFieldName()))
                .toList();
    }
}
