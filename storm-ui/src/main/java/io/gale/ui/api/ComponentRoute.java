package io.gale.ui.api;

import static java.util.stream.Collectors.toMap;

import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.InputStatistics;
import io.gale.generated.OutputStatistics;
import io.gale.ui.cluster.Statistics;
import io.gale.ui.view.Address;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/** One spout or bolt: by window, by stream and by executor, and its errors. */
final class ComponentRoute {
    private final TopologyQuery query;
    private final ComponentFigures component;
    private final boolean spout;

    private ComponentRoute(TopologyQuery query, String id) throws TException {
        this.query = query;
        this.component = query.component(id, query.window());
        this.spout = Statistics.isSpout(component);
    }

    static Row answer(Control.Iface nimbus, Context request) throws TException {
        TopologyQuery query = TopologyQuery.ofExecutors(nimbus, request);
        String id = request.pathParam("component");
        Row figures = new ComponentRoute(query, id).figures();
        TopologyInfo info = nimbus.getTopologyInfo(query.summary().get_id());
        List<Row> errors = info.get_errors().getOrDefault(id, List.of()).stream()
                .map(error -> new Row().with("error", error.get_error()).with(Rows.origin(error)))
                .toList();
        return figures.with(Rows.sampling(info, id)).with("componentErrors", errors);
    }

    private Row figures() throws TException {
        TopologySummary topology = query.summary();
        Streams streams = query.streams(component);
        Row row = new Row()
                .withId("id", component.get_id())
                .with("componentType", spout ? "spout" : "bolt")
                .withId("topologyId", topology.get_id())
                .with("name", topology.get_name())
                .with("topologyStatus", topology.get_status())
                .with("executors", component.get_num_executors())
                .with("tasks", component.get_num_tasks())
                .with("window", query.window().key)
                .with("windowHint", query.window().hint())
                .with(spout ? "spoutSummary" : "boltStats", byWindow())
                .with(
                        "outputStats",
                        streams.outputs().stream().map(this::output).toList())
                .with("executorStats", byExecutor());
        return spout
                ? row
                : row.with(
                        "inputStats",
                        streams.inputs().stream().map(ComponentRoute::input).toList());
    }

    private List<Row> byWindow() throws TException {
        List<Row> rows = new ArrayList<>();
        for (Window window : Window.STORMS) {
            ComponentFigures inWindow = query.component(component.get_id(), window);
            rows.add(window.row().with(query.totals(inWindow, inWindow.get_figures())));
        }
        return rows;
    }

    private List<Row> byExecutor() throws TException {
        Map<ExecutorInfo, Double> capacities =
                query.component(component.get_id(), Window.TEN_MINUTES).get_executors().stream()
                        .collect(toMap(
                                ExecutorFigures::get_tasks,
                                executor -> executor.get_figures().get_capacity()));
        List<Row> rows = new ArrayList<>();
        for (ExecutorFigures executor : component.get_executors()) {
            ExecutorInfo tasks = executor.get_tasks();
            Row row = new Row()
                    .withId("id", "[" + tasks.get_task_start() + "-" + tasks.get_task_end() + "]")
                    .with("host", executor.get_host())
                    .with("port", executor.is_set_port() ? executor.get_port() : null)
                    .withUptime("uptime", (long) executor.get_uptime_secs())
                    .with(query.totals(component, executor.get_figures()));
            rows.add(spout ? row : row.withDecimal("capacity", capacities.getOrDefault(tasks, 0.0)));
        }
        return rows;
    }

    private Row output(OutputStatistics output) {
        Streams alone = new Streams(List.of(output), List.of());
        Row row = new Row().with("stream", output.get_stream()).with(alone.sent());
        return spout ? row.with(alone.completed()) : row;
    }

    private static Row input(InputStatistics input) {
        return new Row()
                .with("component", input.get_component())
                .with("encodedComponentId", Address.encode(input.get_component()))
                .with("stream", input.get_stream())
                .with(new Streams(List.of(), List.of(input)).executed());
    }
}
