package io.gale.ui.api;

import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.InputStatistics;
import io.gale.generated.OutputStatistics;
import io.gale.ui.cluster.Statistics;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.storm.thrift.TException;

/** Storm's {@code topology/<id>/metrics}: each figure of each component, as a list by stream. */
final class StreamMetricsRoute {
    private StreamMetricsRoute() {}

    static Row answer(Control.Iface nimbus, Context request) throws TException {
        TopologyQuery query = TopologyQuery.ofComponents(nimbus, request);
        List<Row> spouts = new ArrayList<>();
        List<Row> bolts = new ArrayList<>();
        for (ComponentFigures component : query.components(query.window())) {
            Streams streams = query.streams(component);
            Row row = new Row()
                    .with("id", component.get_id())
                    .with(
                            "emitted",
                            byOutput(streams, output -> output.get_emitted().get_total()))
                    .with(
                            "transferred",
                            byOutput(streams, output -> output.get_transferred().get_total()));
            if (Statistics.isSpout(component)) {
                spouts.add(row.with(ofSpout(streams)));
            } else {
                bolts.add(row.with(ofBolt(streams)));
            }
        }
        return new Row()
                .with("window", query.window().key)
                .with("window-hint", query.window().hint())
                .with("spouts", spouts)
                .with("bolts", bolts);
    }

    private static Row ofSpout(Streams streams) {
        return new Row()
                .with("acked", byOutput(streams, output -> output.get_acked().get_total()))
                .with("failed", byOutput(streams, output -> output.get_failed().get_total()))
                .with("complete_ms_avg", byOutput(streams, output -> Row.decimal(output.get_complete_ms())));
    }

    private static Row ofBolt(Streams streams) {
        return new Row()
                .with("executed", byInput(streams, input -> input.get_executed().get_total()))
                .with("acked", byInput(streams, input -> input.get_acked().get_total()))
                .with("failed", byInput(streams, input -> input.get_failed().get_total()))
                .with("executed_ms_avg", byInput(streams, input -> Row.decimal(input.get_execute_ms())))
                .with("process_ms_avg", byInput(streams, input -> Row.decimal(input.get_process_ms())));
    }

    private static List<Row> byOutput(Streams streams, Function<OutputStatistics, Object> figure) {
        return streams.outputs().stream()
                .map(output -> new Row().with("stream_id", output.get_stream()).with("value", figure.apply(output)))
                .toList();
    }

    private static List<Row> byInput(Streams streams, Function<InputStatistics, Object> figure) {
        return streams.inputs().stream()
                .map(input -> new Row()
                        .with("component_id", input.get_component())
                        .with("stream_id", input.get_stream())
                        .with("value", figure.apply(input)))
                .toList();
    }
}
