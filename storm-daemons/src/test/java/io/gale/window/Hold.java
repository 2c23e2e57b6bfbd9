package io.gale.window;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** A bolt that keeps its inputs for a test to look at, and to ack or fail. */
final class Hold extends BaseRichBolt {
    private static final long serialVersionUID = 1;

    record Held(Tuple tuple, OutputCollector collector) {
        void ack() {
            collector.ack(tuple);
        }

        void fail() {
            collector.fail(tuple);
        }
    }

    private final Shared<List<Held>> held = Shared.of(new CopyOnWriteArrayList<>());
    private final boolean acks;
    private transient OutputCollector collector;

    private Hold(boolean acks) {
        this.acks = acks;
    }

    static Hold acking() {
        return new Hold(true);
    }

    static Hold unacked() {
        return new Hold(false);
    }

    /** All inputs, once there are at least so many. */
    List<Held> inputs(int least) {
        return await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> List.copyOf(held.get()), inputs -> inputs.size() >= least);
    }

    /** The values of all inputs, once there are at least so many. */
    List<List<Object>> rows(int least) {
        return inputs(least).stream().map(input -> input.tuple().getValues()).toList();
    }

    /** The first value of each input, once there are at least so many. */
    List<Object> values(int least) {
        return rows(least).stream().map(row -> row.get(0)).toList();
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
        collector = out;
    }

    @Override
    public void execute(Tuple input) {
        if (!TupleUtils.isTick(input)) {
            held.get().add(new Held(input, collector));
            if (acks) {
                collector.ack(input);
            }
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
