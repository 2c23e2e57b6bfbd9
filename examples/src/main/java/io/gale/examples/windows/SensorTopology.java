package io.gale.examples.windows;

import static org.apache.storm.topology.base.BaseWindowedBolt.Duration.seconds;

import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.lambda.SerializableConsumer;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** Prints, every 2 s, each sensor's average over the last 4 s, and each reading that came too late for that. */
public final class SensorTopology {
    private SensorTopology() {}

    public static void main(String[] args) throws Exception {
        StormSubmitter.submitTopology(
                "sensors", new Config(), topology(new SensorSpout(), 3, line -> System.out.println(line)));
    }

    static StormTopology topology(IRichSpout sensors, int sensorTasks, SerializableConsumer<String> print) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("readings", sensors, sensorTasks);
        builder.setBolt(
                        "averages",
                        new AverageBolt()
                                .withWindow(seconds(4), seconds(2))
                                .withTimestampField("time")
                                .withLag(seconds(1))
                                .withLateTupleStream("late"))
                .fieldsGrouping("readings", new Fields("sensor"));
        builder.setBolt("print", (Tuple result) -> print.accept(describe(result)))
                .shuffleGrouping("averages")
                .shuffleGrouping("averages", "late");
        return builder.createTopology();
    }

    private static String describe(Tuple result) {
        if (result.getValue(0) instanceof Tuple late) {
            return instant(late, "time") + " " + late.getStringByField("sensor") + " late";
        }
        return String.format(
                Locale.ROOT,
                "%s %s %.1f",
                instant(result, "end"),
                result.getStringByField("sensor"),
                result.getDoubleByField("average"));
    }

    private static Instant instant(Tuple tuple, String field) {
        return Instant.ofEpochMilli(Objects.requireNonNull(tuple.getLongByField(field)));
    }
}
