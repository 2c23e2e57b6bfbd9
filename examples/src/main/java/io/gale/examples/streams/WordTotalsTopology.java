package io.gale.examples.streams;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.lambda.LambdaSpout;
import org.apache.storm.streams.Pair;
import org.apache.storm.streams.StreamBuilder;
import org.apache.storm.streams.operations.Consumer;
import org.apache.storm.streams.operations.PrintConsumer;
import org.apache.storm.streams.operations.mappers.ValueMapper;
import org.apache.storm.streams.windowing.TumblingWindows;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.apache.storm.utils.Utils;

/** Counts words each second, adds the counts to checkpointed totals, and prints each total that has changed. */
public final class WordTotalsTopology {
    private static final List<String> FORECASTS =
            List.of("gale from the west", "rain from the north", "the west wind drops", "gale and rain");

    private WordTotalsTopology() {}

    public static void main(String[] args) throws Exception {
        IRichSpout forecasts = new LambdaSpout(() -> {
            Utils.sleep(100);
            return FORECASTS.get(ThreadLocalRandom.current().nextInt(FORECASTS.size()));
        });
        StormSubmitter.submitTopology("word-totals", new Config(), topology(forecasts, new PrintConsumer<>()));
    }

    static StormTopology topology(IRichSpout sentences, Consumer<Pair<String, Long>> print) {
        StreamBuilder builder = new StreamBuilder();
        builder.newStream(sentences, new ValueMapper<String>(0))
                .repartition(2)
                .window(TumblingWindows.of(Duration.seconds(1)))
                .flatMap(sentence -> List.of(sentence.split(" ", -1)))
                .mapToPair(word -> Pair.of(word, 1))
                .countByKey()
                .updateStateByKey(0L, Long::sum)
                .toPairStream()
                .forEach(print);
        return builder.build();
    }
}
