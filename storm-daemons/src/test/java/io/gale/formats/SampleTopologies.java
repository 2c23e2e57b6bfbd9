package io.gale.formats;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.bolt.JoinBolt;
import org.apache.storm.coordination.BatchOutputCollector;
import org.apache.storm.drpc.LinearDRPCTopologyBuilder;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.ShuffleGrouping;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.streams.Pair;
import org.apache.storm.streams.PairStream;
import org.apache.storm.streams.Stream;
import org.apache.storm.streams.StreamBuilder;
import org.apache.storm.streams.StreamState;
import org.apache.storm.streams.operations.Consumer;
import org.apache.storm.streams.operations.mappers.ValueMapper;
import org.apache.storm.streams.windowing.TumblingWindows;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerUserContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseBatchBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.topology.base.BaseStatefulWindowedBolt;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.trident.TridentState;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.operation.builtin.FilterNull;
import org.apache.storm.trident.operation.builtin.MapGet;
import org.apache.storm.trident.operation.builtin.Sum;
import org.apache.storm.trident.testing.CountAsAggregator;
import org.apache.storm.trident.testing.FixedBatchSpout;
import org.apache.storm.trident.testing.MemoryMapState;
import org.apache.storm.trident.testing.Split;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.windowing.InMemoryWindowsStoreFactory;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindow;

/**
 * A topology of each kind. This class plays the user's jar, which stays the same when Gale is upgraded: the fixtures
 * name its classes, fields and methods. Its lambdas are method references, since compilers name the others differently.
 */
final class SampleTopologies {
    /** What the topologies have put out. */
    static final Set<String> SEEN = ConcurrentHashMap.newKeySet();

    private static final BaseWindowedBolt.Count SIX = BaseWindowedBolt.Count.of(6);

    private SampleTopologies() {}

    static StormTopology plain() {
        TopologyBuilder builder = fed();
        builder.addWorkerHook(new Hook());
        builder.setSpout("supplier", SampleTopologies::word);
        builder.setBolt("doubled", SampleTopologies::emitDouble, "n").partialKeyGrouping("numbers", new Fields("n"));
        builder.setBolt("plain", new Note("plain"), 2).customGrouping("doubled", new ShuffleGrouping());
        builder.setBolt("consumer", SampleTopologies::noteSupplied).shuffleGrouping("supplier");
        return builder.createTopology();
    }

    static StormTopology windowed() {
        TopologyBuilder builder = fed();
        builder.setSpout("others", new Numbers());
        BaseWindowedBolt byTime = new WindowSum()
                .withTumblingWindow(BaseWindowedBolt.Duration.seconds(2))
                .withTimestampField("time")
                .withWatermarkInterval(BaseWindowedBolt.Duration.of(20));
        builder.setBolt("sums", byTime).globalGrouping("numbers");
        JoinBolt join = new JoinBolt("numbers", "n")
                .join("others", "n", "numbers")
                .select("numbers:n, others:time")
                .withTumblingWindow(BaseWindowedBolt.Count.of(12));
        builder.setBolt("join", join).globalGrouping("numbers").globalGrouping("others");
        builder.setBolt("joined", new Note("joined")).globalGrouping("join");
        return builder.createTopology();
    }

    static StormTopology stateful() {
        TopologyBuilder builder = fed();
        builder.setBolt("total", new Total()).globalGrouping("numbers");
        builder.setBolt("totals", new Note("total")).globalGrouping("total");
        builder.setBolt(
                        "persistent",
                        new KeptWindow("persistent").withTumblingWindow(SIX).withPersistence())
                .globalGrouping("numbers");
        builder.setBolt(
                        "replayed",
                        new KeptWindow("replayed").withTumblingWindow(SIX).withMessageIdField("n"))
                .globalGrouping("numbers");
        return builder.createTopology();
    }

    @SuppressWarnings("unchecked") // branch takes a generic array.
    static StormTopology streams() {
        StreamBuilder builder = new StreamBuilder();
        Stream<Long> numbers = builder.newStream(new Numbers(), new ValueMapper<Long>(0));
        numbers.filter(SampleTopologies::isEven).reduce(Long::sum).forEach(new Label("even sum"));
        numbers.branch(SampleTopologies::isEven, SampleTopologies::isAny)[1]
                .flatMap(SampleTopologies::twice)
                .count()
                .forEach(new Label("odd twice"));
        PairStream<Boolean, Long> byParity = numbers.mapToPair(SampleTopologies::byParity);
        PairStream<Boolean, Long> window = byParity.window(TumblingWindows.of(SIX));
        window.aggregateByKey(0L, Long::sum, Long::sum)
                .join(window.countByKey())
                .forEach(new Label("sum and count"));
        byParity.flatMapValues(SampleTopologies::twice)
                .mapValues(Long::toHexString)
                .groupByKey()
                .forEach(new Label("grouped"));
        StreamState<Boolean, Long> sums = byParity.updateStateByKey(0L, Long::sum);
        sums.toPairStream().forEach(new Label("state"));
        return builder.build();
    }

    static StormTopology trident() {
        Fields word = new Fields("word");
        Fields count = new Fields("count");
        TridentTopology topology = new TridentTopology();
        org.apache.storm.trident.Stream words = topology.newStream(
                        "lines", new FixedBatchSpout(new Fields("line"), 2, new Values("a b"), new Values("a c")))
                .each(new Fields("line"), new Split(), word)
                .filter(word, new FilterNull())
                .project(word);
        TridentState counts = words.groupBy(word).persistentAggregate(new MemoryMapState.Factory(), new Count(), count);
        counts.newValuesStream().peek(new Label("counted"));
        words.chainedAgg()
                .aggregate(new Count(), count)
                .aggregate(new CountAsAggregator(), new Fields("again"))
                .chainEnd()
                .peek(new Label("chained"));
        words.tumblingWindow(4, new InMemoryWindowsStoreFactory(), word, new CountAsAggregator(), count)
                .peek(new Label("trident window"));
        topology.join(words, word, words.groupBy(word).aggregate(new Count(), count), word, new Fields("word", "n"))
                .peek(new Label("trident join"));
        topology.newStream("rich", new Numbers())
                .persistentAggregate(new MemoryMapState.Factory(), new Fields("n"), new Sum(), count)
                .newValuesStream()
                .peek(new Label("trident sum"));
        topology.newDRPCStream("count")
                .groupBy(new Fields("args"))
                .stateQuery(counts, new Fields("args"), new MapGet(), count);
        return topology.build();
    }

    static StormTopology drpc() {
        LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("letters");
        builder.addBolt(new Letters());
        builder.addBolt(new CountRequest(), 2).fieldsGrouping(new Fields("id"));
        return builder.createRemoteTopology();
    }

    static StormTopology shell() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", new ScriptSpout());
        builder.setBolt("bolt", new ScriptBolt()).shuffleGrouping("spout");
        builder.setBolt("shell", new Note("shell")).shuffleGrouping("bolt");
        return builder.createTopology();
    }

    private static TopologyBuilder fed() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new Numbers());
        return builder;
    }

    static String word() {
        return SEEN.add("supplying") ? "tea" : null;
    }

    static void noteSupplied(Tuple input) {
        SEEN.add("supplied " + input.getValues());
    }

    static void emitDouble(Tuple input, BasicOutputCollector collector) {
        collector.emit(new Values(2 * input.getLong(0)));
    }

    static boolean isEven(Long number) {
        return number % 2 == 0;
    }

    static boolean isAny(Long number) {
        return true;
    }

    static List<Long> twice(Long number) {
        return List.of(number, number);
    }

    static Pair<Boolean, Long> byParity(Long number) {
        return Pair.of(isEven(number), number);
    }

    private static long sum(TupleWindow window) {
        return window.get().stream().mapToLong(tuple -> tuple.getLong(0)).sum();
    }

    /** A child that answers each message after the first, once the commands have seen its text in {@code $m}. */
    private static String[] script(String commands) {
        String receive = "get() { m=; while read -r line || exit; [ \"$line\" != end ]; do m=$m$line; done; }; ";
        String send = "put() { printf '%s\\nend\\n' \"$1\"; }; ";
        return new String[] {"sh", "-c", receive + send + "get; put \"{\\\"pid\\\":$$}\"; " + commands};
    }

    /** Emits 1 to 6, a second apart in event time. */
    static final class Numbers extends BaseRichSpout {
        private static final long serialVersionUID = 1;

        private transient SpoutOutputCollector collector;
        private long last;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            if (last < 6) {
                last++;
                collector.emit(new Values(last, 1_000 * last), last);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n", "time"));
        }
    }

    static final class Hook extends BaseWorkerHook {
        private static final long serialVersionUID = 1;

        @Override
        public void start(Map<String, Object> conf, WorkerUserContext context) {
            SEEN.add("hook");
        }
    }

    static final class Note extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        private final String label;

        Note(String label) {
            this.label = label;
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            SEEN.add(label + " " + input.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    record Label(String label) implements Consumer<Object>, org.apache.storm.trident.operation.Consumer {
        @Override
        public void accept(Object value) {
            SEEN.add(label + " " + value);
        }

        @Override
        public void accept(TridentTuple tuple) {
            SEEN.add(label + " " + tuple.getValues());
        }
    }

    static final class WindowSum extends BaseWindowedBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void execute(TupleWindow window) {
            SEEN.add("window to " + window.getEndTimestamp() + " " + sum(window));
        }
    }

    static final class Total extends BaseStatefulBolt<KeyValueState<String, Long>> {
        private static final long serialVersionUID = 1;

        private transient OutputCollector collector;
        private transient KeyValueState<String, Long> state;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void initState(KeyValueState<String, Long> state) {
            this.state = state;
        }

        @Override
        public void execute(Tuple input) {
            state.put("total", state.get("total", 0L) + input.getLong(0));
            collector.emit(input, new Values(state.get("total")));
            collector.ack(input);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("total"));
        }
    }

    static final class KeptWindow extends BaseStatefulWindowedBolt<KeyValueState<String, Long>> {
        private static final long serialVersionUID = 1;

        private final String label;

        KeptWindow(String label) {
            this.label = label;
        }

        @Override
        public void initState(KeyValueState<String, Long> state) {}

        @Override
        public void execute(TupleWindow window) {
            SEEN.add(label + " " + sum(window));
        }
    }

    static final class Letters extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {
            input.getString(1).chars().forEach(letter -> collector.emit(new Values(input.getValue(0), letter)));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "letter"));
        }
    }

    static final class CountRequest extends BaseBatchBolt<Object> {
        private static final long serialVersionUID = 1;

        private transient BatchOutputCollector collector;
        private transient Object id;
        private int count;

        @Override
        public void prepare(
                Map<String, Object> conf, TopologyContext context, BatchOutputCollector collector, Object id) {
            this.collector = collector;
            this.id = id;
        }

        @Override
        public void execute(Tuple input) {
            count++;
        }

        @Override
        public void finishBatch() {
            if (count > 0) {
                collector.emit(new Values(id, Integer.toString(count)));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "count"));
        }
    }

    static final class ScriptSpout extends ShellSpout implements IRichSpout {
        private static final long serialVersionUID = 1;

        ScriptSpout() {
            super(script("get; put '{\"command\":\"emit\",\"tuple\":[\"ping\"],\"need_task_ids\":false}';"
                    + " while :; do put '{\"command\":\"sync\"}'; get; done"));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("word"));
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return null;
        }
    }

    static final class ScriptBolt extends ShellBolt implements IRichBolt {
        private static final long serialVersionUID = 1;

        ScriptBolt() {
            super(script("while get; do case $m in"
                    + " *ping*) put '{\"command\":\"emit\",\"tuple\":[\"'$ANSWER'\"],\"need_task_ids\":false}';;"
                    + " *) put '{\"command\":\"sync\"}';; esac; done"));
            setEnv(Map.of("ANSWER", "pong"));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("word"));
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return null;
        }
    }
}
