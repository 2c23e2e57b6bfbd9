package io.gale.examples.probe;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/**
 * A topology that tells tests what happens to it: {@code Probe NAME FOLDER COUNT}. It uses only Storm's API, since
 * tests also compile this package against Apache Storm.
 */
public final class Probe {
    private Probe() {}

    public static void main(String[] args) throws Exception {
        String folder = Files.createDirectories(Path.of(args[1])).toString();
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Source(folder, Long.parseLong(args[2])));
        builder.setBolt("sink", new Sink(folder), 2).setNumTasks(4).fieldsGrouping("source", new Fields("number"));
        Config conf = new Config();
        conf.setNumWorkers(2);
        conf.setMaxSpoutPending(200);
        StormSubmitter.submitTopology(args[0], conf, builder.createTopology());
    }
}
