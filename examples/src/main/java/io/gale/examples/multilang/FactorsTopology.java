package io.gale.examples.multilang;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Tuple;

/** Has a Python bolt find the prime factors of some numbers, in a cluster inside this JVM. */
public final class FactorsTopology {
    /** A permit for each answer. The tasks of a LocalCluster share the statics of its JVM. */
    private static final Semaphore ANSWERS = new Semaphore(0);

    private FactorsTopology() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0 || !Arrays.stream(args).allMatch(arg -> arg.matches("[1-9]\\d{0,11}"))) {
            System.err.println("Usage: FactorsTopology NUMBER... (each from 1 to 999999999999)");
            System.exit(2);
        }
        Queue<Long> numbers =
                new ArrayDeque<>(Arrays.stream(args).map(Long::valueOf).toList());
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", () -> numbers.poll());
        builder.setBolt("factors", new FactorsBolt()).shuffleGrouping("numbers");
        builder.setBolt("printer", FactorsTopology::print).shuffleGrouping("factors");

        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("factors", new Config(), builder.createTopology());
            while (!ANSWERS.tryAcquire(args.length, 100, MILLISECONDS)) {
                List<ErrorInfo> errors =
                        cluster.getTopologyInfoByName("factors").get_errors().getOrDefault("factors", List.of());
                if (!errors.isEmpty()) {
                    throw new IllegalStateException(errors.get(0).get_error());
                }
            }
        }
    }

    private static void print(Tuple answer) {
        System.out.println(answer.getValueByField("number") + ": " + answer.getValueByField("factors"));
        ANSWERS.release();
    }
}
