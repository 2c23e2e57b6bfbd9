package io.gale.examples.numbers;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.StormSubmitter;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/** Writes random numbers to a file: a few hundred from this JVM, or, given a name, on the cluster until killed. */
public final class NumbersTopology {
    private NumbersTopology() {}

    public static void main(String[] args) throws Exception {
        if (args.length < 1 || args.length > 2) {
            System.err.println("Usage: NumbersTopology FILE [NAME]");
            System.exit(2);
        }
        Path file = Path.of(args[0]);
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new RandomNumberSpout());
        builder.setBolt("writer", new FileWriterBolt(file)).shuffleGrouping("numbers");

        if (args.length == 2) {
            StormSubmitter.submitTopology(args[1], new Config(), builder.createTopology());
            return;
        }
        long enoughBytes = Files.size(Files.write(file, new byte[0], CREATE, APPEND)) + 600;
        try (LocalCluster cluster = new LocalCluster()) {
            cluster.submitTopology("numbers", new Config(), builder.createTopology());
            while (Files.size(file) < enoughBytes) {
                Utils.sleep(100);
            }
        }
    }
}
