package io.gale.examples.state;

import com.esotericsoftware.kryo.Kryo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.serialization.DefaultKryoFactory;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/**
 * Counts each number up to the limit in a file, in state. The spout appends what is acked and failed to files, and each
 * task writes out its state as it commits. Arguments: the name, and the folder of those files.
 */
public final class Tally {
    private Tally() {}

    public static void main(String[] args) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new Numbers());
        builder.setBolt("count", new Count(), 2).setNumTasks(4).fieldsGrouping("numbers", new Fields("n"));
        Config conf = new Config();
        conf.put("folder", args[1]);
        conf.put(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 200);
        conf.put(Config.TOPOLOGY_BLOBSTORE_MAP, Map.of("motto", Map.of("localname", "motto.txt")));
        conf.setMaxSpoutPending(40);
        conf.setKryoFactory(PlainKryo.class);
        conf.setNumWorkers(2);
        StormSubmitter.submitTopology(args[0], conf, builder.createTopology());
    }

    static List<String> read(Path file) {
        try {
            return Files.exists(file) ? Files.readAllLines(file) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void replace(Path file, List<String> lines) {
        try {
            Files.move(Files.write(Path.of(file + ".new"), lines), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void append(Path file, Object line) {
        try {
            Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Knows nothing of Gale, so the state's tuples are stored under the names of the engine's hidden classes. */
    public static final class PlainKryo extends DefaultKryoFactory {
        @Override
        public Kryo getKryo(Map<String, Object> conf) {
            return new Kryo();
        }
    }

    private static final class Numbers extends BaseRichSpout {
        private static final long serialVersionUID = 1;

        private transient Path folder;
        private transient SpoutOutputCollector collector;
        private transient Set<String> ackedBefore;
        private transient long next;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
            folder = Path.of((String) conf.get("folder"));
            ackedBefore = Set.copyOf(read(folder.resolve("acked")));
        }

        @Override
        public void nextTuple() {
            if (next < Long.parseLong(read(folder.resolve("limit")).get(0))) {
                long number = next++;
                if (!ackedBefore.contains(Long.toString(number))) {
                    collector.emit(new Values(number), number);
                }
            } else {
                Utils.sleep(20);
            }
        }

        @Override
        public void ack(Object number) {
            append(folder.resolve("acked"), number);
        }

        @Override
        public void fail(Object number) {
            append(folder.resolve("failed"), number);
            collector.emit(new Values(number), number);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
        }
    }

    private static final class Count extends BaseStatefulBolt<KeyValueState<String, List<Tuple>>> {
        private static final long serialVersionUID = 1;

        private transient Path folder;
        private transient int index;
        private transient OutputCollector collector;
        private transient KeyValueState<String, List<Tuple>> state;
        private transient List<String> prepared;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
            folder = Path.of((String) conf.get("folder"));
            index = context.getThisTaskIndex();
        }

        @Override
        public void initState(KeyValueState<String, List<Tuple>> state) {
            this.state = state;
            replace(folder.resolve("state-" + index), seen());
            append(folder.resolve("restored"), index);
        }

        @Override
        public void execute(Tuple input) {
            if (state.get("seen") == null) {
                state.put("seen", new ArrayList<>());
            }
            state.get("seen").add(input);
            collector.ack(input);
            append(folder.resolve("executed"), input.getValue(0));
        }

        @Override
        public void prePrepare(long txid) {
            prepared = seen();
        }

        @Override
        public void preCommit(long txid) {
            replace(folder.resolve("state-" + index), prepared);
            replace(folder.resolve("motto-" + index), read(Path.of("motto.txt")));
        }

        private List<String> seen() {
            return state.get("seen", List.of()).stream()
                    .map(tuple -> tuple.getValueByField("n").toString())
                    .toList();
        }
    }
}
