package io.gale.examples.visits;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Tuple;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a count for each page, and logs them. */
final class VisitCountBolt extends BaseStatefulBolt<KeyValueState<String, Long>> {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(VisitCountBolt.class);

    private transient OutputCollector collector;
    private transient KeyValueState<String, Long> counts;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void initState(KeyValueState<String, Long> state) {
        counts = state;
        counts.forEach(count -> LOG.info("Restored {} visits to {}", count.getValue(), count.getKey()));
    }

    @Override
    public void execute(Tuple visit) {
        String page = requireNonNull(visit.getStringByField("page"));
        counts.put(page, counts.get(page, 0L) + 1);
        collector.ack(visit); // The spout hears of it once the new count is stored.
    }

    @Override
    public void prePrepare(long txid) {
        counts.forEach(count -> LOG.info("Counted {} visits to {}", count.getValue(), count.getKey()));
    }
}
