package org.apache.storm.trident;

import io.gale.trident.aggregate.GroupedReduction;
import io.gale.trident.aggregate.Join;
import io.gale.trident.operator.MultiReduce;
import io.gale.trident.operator.Operator;
import io.gale.trident.operator.Project;
import io.gale.trident.operator.Window;
import io.gale.trident.plan.Graph;
import io.gale.trident.row.Rows;
import io.gale.trident.row.Selection;
import io.gale.trident.source.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.storm.ILocalDRPC;
import org.apache.storm.drpc.DRPCSpout;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.trident.fluent.GroupedStream;
import org.apache.storm.trident.operation.DefaultResourceDeclarer;
import org.apache.storm.trident.operation.GroupedMultiReducer;
import org.apache.storm.trident.operation.MultiReducer;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.trident.spout.IOpaquePartitionedTridentSpout;
import org.apache.storm.trident.spout.IPartitionedTridentSpout;
import org.apache.storm.trident.spout.ITridentDataSource;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.trident.spout.RichSpoutBatchExecutor;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.StateSpec;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * Builds a topology from streams of batches.
 *
 * <pre>{@code
 * TridentTopology topology = new TridentTopology();
 * TridentState counts = topology.newStream("sentences", spout)
 *         .each(new Fields("sentence"), new Split(), new Fields("word"))
 *         .groupBy(new Fields("word"))
 *         .persistentAggregate(new MemoryMapState.Factory(), new Count(), new Fields("count"));
 * StormSubmitter.submitTopology("words", new Config(), topology.build());
 * }</pre>
 *
 * <p>A stream's progress is stored under its name, and outlives the topology. Merges, joins and reductions of several
 * streams see one batch at a time.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
public class TridentTopology {
    private final Graph graph = new Graph();
    private DefaultResourceDeclarer resourceDefaults = new DefaultResourceDeclarer();
    private DefaultResourceDeclarer masterResources = new DefaultResourceDeclarer();

    /** Starts a stream of a plain spout's tuples, each of which is processed at least once. */
    public Stream newStream(String txId, IRichSpout spout) {
        return newStream(txId, new RichSpoutBatchExecutor(spout));
    }

    /** Starts a stream. */
    public Stream newStream(String txId, IBatchSpout spout) {
        return newStream(txId, (ITridentDataSource) spout);
    }

    /** Starts a stream. */
    public Stream newStream(String txId, ITridentSpout spout) {
        return newStream(txId, (ITridentDataSource) spout);
    }

    /** Starts a stream of a transactional spout. */
    public Stream newStream(String txId, IPartitionedTridentSpout spout) {
        return newStream(txId, (ITridentDataSource) spout);
    }

    /** Starts a stream of an opaque spout. */
    public Stream newStream(String txId, IOpaquePartitionedTridentSpout spout) {
        return newStream(txId, (ITridentDataSource) spout);
    }

    /** Starts a stream of any of Trident's own spouts. */
    public Stream newStream(String txId, ITridentDataSource dataSource) {
        return new Stream(
                graph, graph.spout(String.valueOf(txId), Source.of(dataSource)).output(), null);
    }

    /**
     * Starts a stream in which each call of a function is a batch of one tuple, with the field {@code args}. The caller
     * gets the output of the operation that is added last, as a JSON list of lists.
     */
    public Stream newDRPCStream(String function) {
        return newDRPCStream(function, null);
    }

    /** Does the same for a server in this JVM, or for the cluster's if that is null. */
    public Stream newDRPCStream(String function, @Nullable ILocalDRPC server) {
        DRPCSpout spout = server == null ? new DRPCSpout(function) : new DRPCSpout(function, server);
        return new Stream(graph, graph.requests(spout).output(), null).project(new Fields("args"));
    }

    /** Adds a state that is only queried. */
    public TridentState newStaticState(StateFactory factory) {
        return newStaticState(new StateSpec(factory));
    }

    /** Adds a state that is only queried. */
    public TridentState newStaticState(StateSpec spec) {
        return new TridentState(graph, graph.staticState(spec));
    }

    /** Reduces two streams together, partition by partition. */
    public Stream multiReduce(Stream s1, Stream s2, MultiReducer function, Fields outputFields) {
        return multiReduce(List.of(s1, s2), function, outputFields);
    }

    /** Reduces some fields of two streams together, partition by partition. */
    public Stream multiReduce(
            Fields inputFields1,
            Stream s1,
            Fields inputFields2,
            Stream s2,
            MultiReducer function,
            Fields outputFields) {
        return multiReduce(List.of(inputFields1, inputFields2), List.of(s1, s2), function, outputFields);
    }

    /** Reduces streams together, partition by partition. */
    public Stream multiReduce(List<Stream> streams, MultiReducer function, Fields outputFields) {
        return multiReduce(streams.stream().map(Stream::getOutputFields).toList(), streams, function, outputFields);
    }

    /** Reduces some fields of streams together, partition by partition. */
    public Stream multiReduce(
            List<Fields> inputFields, List<Stream> streams, MultiReducer function, Fields outputFields) {
        return combine(streams, new MultiReduce<>(select(inputFields, streams), function, outputFields), outputFields);
    }

    /** Reduces two streams together, key by key. */
    public Stream multiReduce(GroupedStream s1, GroupedStream s2, GroupedMultiReducer function, Fields outputFields) {
        return multiReduce(List.of(s1, s2), function, outputFields);
    }

    /** Reduces some fields of two streams together, key by key. */
    public Stream multiReduce(
            Fields inputFields1,
            GroupedStream s1,
            Fields inputFields2,
            GroupedStream s2,
            GroupedMultiReducer function,
            Fields outputFields) {
        return multiReduce(List.of(inputFields1, inputFields2), List.of(s1, s2), function, outputFields);
    }

    /** Reduces streams together, key by key. */
    public Stream multiReduce(List<GroupedStream> streams, GroupedMultiReducer function, Fields outputFields) {
        return multiReduce(
                streams.stream().map(GroupedStream::getOutputFields).toList(), streams, function, outputFields);
    }

    /** Reduces some fields of streams together, key by key. */
    public Stream multiReduce(
            List<Fields> inputFields,
            List<GroupedStream> groupedStreams,
            GroupedMultiReducer function,
            Fields outputFields) {
        requireOneEach(inputFields, groupedStreams, "input fields");
        List<Fields> keys =
                groupedStreams.stream().map(GroupedStream::getGroupFields).toList();
        return multiReduce(
                IntStream.range(0, keys.size())
                        .mapToObj(i -> Rows.union(keys.get(i), inputFields.get(i)))
                        .toList(),
                groupedStreams.stream()
                        .map(stream -> stream.toStream().partitionBy(stream.getGroupFields()))
                        .toList(),
                new GroupedReduction<>(function, keys, inputFields),
                outputFields);
    }

    /** Puts the tuples of streams into one, under the first one's field names. */
    public Stream merge(Stream... streams) {
        return merge(List.of(streams));
    }

    /** Puts the tuples of streams into one, under the first one's field names. */
    public Stream merge(List<Stream> streams) {
        return merge(streams.isEmpty() ? new Fields() : streams.get(0).getOutputFields(), streams);
    }

    /** Puts the tuples of streams into one, under new field names. */
    public Stream merge(Fields outputFields, Stream... streams) {
        return merge(outputFields, List.of(streams));
    }

    /** Puts the tuples of streams into one, under new field names. A stream's values beyond those are left out. */
    public Stream merge(Fields outputFields, List<Stream> streams) {
        List<Fields> leading = new ArrayList<>();
        for (Stream stream : streams) {
            List<String> names = stream.getOutputFields().toList();
            if (names.size() < outputFields.size()) {
                throw new IllegalArgumentException(
                        "A stream of " + names + " has too few fields to be merged as " + outputFields + ".");
            }
            leading.add(new Fields(names.subList(0, outputFields.size())));
        }
        return combine(streams, new Project(select(leading, streams)), outputFields);
    }

    /** An inner join of two streams. The output is the key, and then each side's other fields. */
    public Stream join(Stream s1, Fields joinFields1, Stream s2, Fields joinFields2, Fields outFields) {
        return join(s1, joinFields1, s2, joinFields2, outFields, JoinType.INNER);
    }

    /** A join of two streams, both of one type. */
    public Stream join(Stream s1, Fields joinFields1, Stream s2, Fields joinFields2, Fields outFields, JoinType type) {
        return join(s1, joinFields1, s2, joinFields2, outFields, type, JoinOutFieldsMode.COMPACT);
    }

    /** A join of two streams, with a type for each. */
    public Stream join(
            Stream s1, Fields joinFields1, Stream s2, Fields joinFields2, Fields outFields, List<JoinType> mixed) {
        return join(s1, joinFields1, s2, joinFields2, outFields, mixed, JoinOutFieldsMode.COMPACT);
    }

    /** An inner join of two streams, with its output in the given order. */
    public Stream join(
            Stream s1, Fields joinFields1, Stream s2, Fields joinFields2, Fields outFields, JoinOutFieldsMode mode) {
        return join(s1, joinFields1, s2, joinFields2, outFields, JoinType.INNER, mode);
    }

    /** A join of two streams, both of one type, with its output in the given order. */
    public Stream join(
            Stream s1,
            Fields joinFields1,
            Stream s2,
            Fields joinFields2,
            Fields outFields,
            JoinType type,
            JoinOutFieldsMode mode) {
        return join(s1, joinFields1, s2, joinFields2, outFields, List.of(type, type), mode);
    }

    /** A join of two streams, with a type for each, and its output in the given order. */
    public Stream join(
            Stream s1,
            Fields joinFields1,
            Stream s2,
            Fields joinFields2,
            Fields outFields,
            List<JoinType> mixed,
            JoinOutFieldsMode mode) {
        return join(List.of(s1, s2), List.of(joinFields1, joinFields2), outFields, mixed, mode);
    }

    /** An inner join. The output is the key, and then each side's other fields. */
    public Stream join(List<Stream> streams, List<Fields> joinFields, Fields outFields) {
        return join(streams, joinFields, outFields, JoinType.INNER);
    }

    /** A join whose sides are all of one type. */
    public Stream join(List<Stream> streams, List<Fields> joinFields, Fields outFields, JoinType type) {
        return join(streams, joinFields, outFields, type, JoinOutFieldsMode.COMPACT);
    }

    /** A join with a type for each side. */
    public Stream join(List<Stream> streams, List<Fields> joinFields, Fields outFields, List<JoinType> mixed) {
        return join(streams, joinFields, outFields, mixed, JoinOutFieldsMode.COMPACT);
    }

    /** An inner join, with its output in the given order. */
    public Stream join(List<Stream> streams, List<Fields> joinFields, Fields outFields, JoinOutFieldsMode mode) {
        return join(streams, joinFields, outFields, JoinType.INNER, mode);
    }

    /** A join whose sides are all of one type, with its output in the given order. */
    public Stream join(
            List<Stream> streams, List<Fields> joinFields, Fields outFields, JoinType type, JoinOutFieldsMode mode) {
        return join(streams, joinFields, outFields, Collections.nCopies(streams.size(), type), mode);
    }

    /** A join with a type for each side, and its output in the given order. */
    public Stream join(
            List<Stream> streams,
            List<Fields> joinFields,
            Fields outFields,
            List<JoinType> mixed,
            JoinOutFieldsMode mode) {
        requireOneEach(joinFields, streams, "join fields");
        requireOneEach(mixed, streams, "join types");
        boolean compact = mode == JoinOutFieldsMode.COMPACT;
        List<Fields> sides = new ArrayList<>();
        List<GroupedStream> grouped = new ArrayList<>();
        for (int i = 0; i < streams.size(); i++) {
            Fields all = streams.get(i).getOutputFields();
            sides.add(compact ? Rows.without(all, joinFields.get(i)) : all);
            grouped.add(streams.get(i).groupBy(joinFields.get(i)));
        }
        int width = sides.stream().mapToInt(Fields::size).sum()
                + (compact ? joinFields.get(0).size() : 0);
        if (outFields.size() > width) {
            throw new IllegalArgumentException(
                    "The join gives " + width + " values, which is too few for " + outFields + ".");
        }
        return multiReduce(sides, grouped, new Join(sides, List.copyOf(mixed), compact), outFields);
    }

    /** Sets what each operation asks of a scheduler, unless it says otherwise. */
    public TridentTopology setResourceDefaults(DefaultResourceDeclarer defaults) {
        resourceDefaults = defaults;
        return this;
    }

    /** Sets what the spout that starts and commits batches asks of a scheduler. */
    public TridentTopology setMasterCoordResources(DefaultResourceDeclarer resources) {
        masterResources = resources;
        return this;
    }

    /**
     * Plans the streams as spouts and bolts that can be submitted.
     *
     * @throws IllegalArgumentException if they cannot run, such as when a DRPC stream is joined with a spout's
     */
    public StormTopology build() {
        return graph.build(resourceDefaults, masterResources);
    }

    /** A name for a stream that a subclass adds, the same each time that the topology is built. */
    protected String getUniqueStreamId() {
        return graph.uniqueName("s");
    }

    /** The same for a state. */
    protected String getUniqueStateId() {
        return graph.uniqueName("state");
    }

    /** The same for a window. */
    protected String getUniqueWindowId() {
        return graph.uniqueName(Window.NAME_PREFIX);
    }

    private Stream combine(List<Stream> streams, Operator operator, Fields output) {
        List<String> names = streams.stream()
                .map(Stream::getName)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        String name = names.isEmpty() ? null : String.join("-", names);
        return new Stream(
                graph,
                graph.work(
                                operator,
                                output,
                                streams.stream().map(stream -> stream.tap).toList(),
                                name)
                        .output(),
                name);
    }

    private static List<Selection> select(List<Fields> fields, List<Stream> streams) {
        requireOneEach(fields, streams, "input fields");
        return IntStream.range(0, streams.size())
                .mapToObj(i -> new Selection(streams.get(i).getOutputFields(), fields.get(i)))
                .toList();
    }

    private static void requireOneEach(List<?> given, List<?> streams, String what) {
        if (streams.isEmpty() || given.size() != streams.size()) {
            throw new IllegalArgumentException("There are " + streams.size() + " streams and " + given.size() + " "
                    + what + ". Give at least one stream, and one entry for each.");
        }
    }
}
