package org.apache.storm.streams;

import io.gale.streams.plan.Action;
import io.gale.streams.plan.Node;
import io.gale.streams.plan.Planner;
import io.gale.streams.run.Form;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.streams.operations.mappers.PairValueMapper;
import org.apache.storm.streams.operations.mappers.TupleValueMapper;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.tuple.Tuple;

/**
 * Builds a topology from operations on streams. Each stream starts at a spout's default stream. Its parallelism is the
 * number of tasks of the spout and of the operations after it; without one it is 1.
 *
 * <pre>{@code
 * StreamBuilder builder = new StreamBuilder();
 * builder.newStream(new LineSpout(), new ValueMapper<String>(0))
 *         .flatMap(line -> List.of(line.split(" ")))
 *         .mapToPair(word -> Pair.of(word, 1))
 *         .countByKey()
 *         .print();
 * StormSubmitter.submitTopology("count", new Config(), builder.build());
 * }</pre>
 */
public class StreamBuilder {
    private final List<Node> nodes = new ArrayList<>();

    /** A stream of a spout's tuples. */
    public Stream<Tuple> newStream(IRichSpout spout) {
        return newStream(spout, 1);
    }

    /** A stream of a spout's tuples, with a parallelism. */
    public Stream<Tuple> newStream(IRichSpout spout, int parallelism) {
        return new Stream<>(this, add(new Action.Read(spout), List.of(), Form.VALUE, parallelism));
    }

    /** A stream of one value for each of a spout's tuples. */
    public <T> Stream<T> newStream(IRichSpout spout, TupleValueMapper<T> valueMapper) {
        return newStream(spout, valueMapper, 1);
    }

    /** A stream of one value for each of a spout's tuples, with a parallelism. */
    public <T> Stream<T> newStream(IRichSpout spout, TupleValueMapper<T> valueMapper, int parallelism) {
        return newStream(spout, parallelism).map(valueMapper);
    }

    /** A stream of one pair for each of a spout's tuples. */
    public <K, V> PairStream<K, V> newStream(IRichSpout spout, PairValueMapper<K, V> pairValueMapper) {
        return newStream(spout, pairValueMapper, 1);
    }

    /** A stream of one pair for each of a spout's tuples, with a parallelism. */
    public <K, V> PairStream<K, V> newStream(IRichSpout spout, PairValueMapper<K, V> pairValueMapper, int parallelism) {
        return newStream(spout, parallelism).mapToPair(pairValueMapper);
    }

    /**
     * The topology of all streams so far.
     *
     * @throws IllegalArgumentException if a window names a timestamp field that its spouts lack, or if a state or window
     *     would be fed by its own results
     * @throws IllegalStateException if a function holds something that is not serializable
     */
    public StormTopology build() {
        return Planner.plan(nodes);
    }

    Node add(Action action, List<Node> inputs, Form form, int parallelism) {
        inputs.forEach(this::checkOwn);
        Node node = new Node("s" + (nodes.size() + 1), action, inputs, form, parallelism);
        nodes.add(node);
        return node;
    }

    void checkOwn(Node node) {
        if (!nodes.contains(node)) {
            throw new IllegalArgumentException("Streams that are joined or queried must come from one StreamBuilder");
        }
    }
}
