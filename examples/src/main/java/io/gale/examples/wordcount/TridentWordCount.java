package io.gale.examples.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.TridentState;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.operation.builtin.FirstN;
import org.apache.storm.trident.operation.builtin.MapGet;
import org.apache.storm.trident.operation.builtin.TupleCollectionGet;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.trident.spout.ITridentDataSource;
import org.apache.storm.trident.testing.MemoryMapState;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/**
 * Counts the words of a page, over and over, and answers two DRPC functions: {@code count} gives the counts of some
 * words, and {@code top} the commonest. The counts are in memory. With an opaque state in Redis or a database in the
 * place of {@link MemoryMapState}, they would survive any crash.
 */
public final class TridentWordCount {
    private static final Fields WORD = new Fields("word");
    private static final Fields COUNT = new Fields("count");
    private static final Fields WORD_AND_COUNT = new Fields("word", "count");

    private TridentWordCount() {}

    public static void main(String[] args) throws Exception {
        try (InputStream page = requireNonNull(TridentWordCount.class.getResourceAsStream("harbour.txt"))) {
            List<String> lines = new String(page.readAllBytes(), UTF_8).lines().toList();
            StormSubmitter.submitTopology("trident-words", new Config(), topology(new Page(lines)));
        }
        System.out.println("Call it with: storm drpc-client count 'the harbour'");
    }

    static StormTopology topology(ITridentDataSource lines) {
        TridentTopology topology = new TridentTopology();
        TridentState counts = topology.newStream("example-lines", lines)
                .shuffle()
                .name("split")
                .flatMap(TridentWordCount::words, WORD)
                .parallelismHint(2)
                .groupBy(WORD)
                .persistentAggregate(new MemoryMapState.Factory(), new Count(), COUNT)
                .parallelismHint(3);

        topology.newDRPCStream("count")
                .flatMap(TridentWordCount::words, WORD)
                .groupBy(WORD)
                .name("query")
                .stateQuery(counts, WORD, new MapGet(), COUNT);

        topology.newDRPCStream("top")
                .broadcast()
                .stateQuery(counts, new TupleCollectionGet(), WORD_AND_COUNT)
                .project(WORD_AND_COUNT)
                .applyAssembly(new FirstN(5, "count", true));
        return topology.build();
    }

    private static List<Values> words(TridentTuple text) {
        return Words.of((String) text.get(0)).stream().map(Values::new).toList();
    }

    /** Every batch is the whole page. A retry so has the same tuples, as exact counts need. */
    private record Page(List<String> lines) implements IBatchSpout {
        @Override
        public void open(Map<String, Object> conf, TopologyContext context) {}

        @Override
        public void emitBatch(long txid, TridentCollector collector) {
            lines.forEach(line -> collector.emit(List.of(line)));
        }

        @Override
        public void ack(long txid) {}

        @Override
        public void close() {}

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return Map.of();
        }

        @Override
        public Fields getOutputFields() {
            return new Fields("line");
        }
    }
}
