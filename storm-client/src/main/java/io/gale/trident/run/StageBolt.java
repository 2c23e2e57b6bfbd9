package io.gale.trident.run;

import io.gale.trident.operator.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Runs the operators between two repartitionings, fused. It serves each group of streams that shares a state here. */
public final class StageBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1L;

    private final List<Circuit> circuits;

    private transient List<Station> stations;
    private transient Map<GlobalStreamId, Consumer<Tuple>> handlers;

    // Tuples come in runs from one stream.
    private transient @Nullable String lastSource;
    private transient @Nullable String lastStream;
    private transient Consumer<Tuple> lastHandler;

    public StageBolt(List<Circuit> circuits) {
        this.circuits = circuits;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        Host host = new Host(conf, context);
        stations = new ArrayList<>();
        handlers = new HashMap<>();
        lastHandler = collector::ack;
        for (Circuit circuit : circuits) {
            Station station = new Station(circuit, conf, context, collector);
            stations.add(station);
            handlers.putAll(station.handlers());
            circuit.parts().forEach(part -> part.operator().prepare(host));
        }
    }

    @Override
    public void execute(Tuple input) {
        if (!input.getSourceStreamId().equals(lastStream)
                || !input.getSourceComponent().equals(lastSource)) {
            lastStream = input.getSourceStreamId();
            lastSource = input.getSourceComponent();
            lastHandler = handlers.getOrDefault(input.getSourceGlobalStreamId(), tick -> {});
        }
        lastHandler.accept(input);
    }

    @Override
    public void cleanup() {
        stations.forEach(Station::close);
        circuits.forEach(
                circuit -> circuit.parts().forEach(part -> part.operator().cleanup()));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        circuits.stream()
                .flatMap(circuit -> circuit.parts().stream())
                .flatMap(part -> part.routes().stream())
                .forEach(route -> route.declare(declarer));
    }
}
