package io.gale.examples.numbers;

import java.nio.file.Path;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.StormSubmitter;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/** Writes random numbers to a file: for three seconds in this JVM, or, given a name, on the cluster until killed. */
public final class NumbersTopology {
    private NumbersTopology() {}

    public static void main(String[] args) throws Exception {
        if (args.length < 1 || args.length > 2) {
            System.err.println("Usage: NumbersTopology FILE [NAME]");
            System.exit(2);
        }
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new RandomNumberSpout());
        builder.setBolt("writer", new FileWriterBolt(Path.of(args[0]))).shuffleGrouping("numbers");

        if (args.length == 2) {
            StormSubmitter.submitTopology(args[1], new Config(), builder.createTopology());
            return;
        }
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("numbers", new Config(), builder.createTopology());
            Utils.sleep(3_000);
        }
    }
}
