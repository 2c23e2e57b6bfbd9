package io.gale.examples.stats;

import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/** A trickle of tuples through any number of executors in two workers: {@code Wide NAME EXECUTORS}. */
public final class Wide {
    private Wide() {}

    public static void main(String[] args) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", () -> {
            Utils.sleep(5);
            return System.nanoTime();
        });
        int spoutAndAckers = 3;
        builder.setBolt("sink", tuple -> {}, Integer.parseInt(args[1]) - spoutAndAckers)
                .shuffleGrouping("source");
        Config conf = new Config();
        conf.setNumWorkers(2);
        StormSubmitter.submitTopology(args[0], conf, builder.createTopology());
    }
}
