package io.gale.examples.visits;

import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/**
 * Counts visits to each page. Kill a worker or rebalance it, and the counts go on from where they were.
 *
 * <pre>
 * storm jar gale-examples.jar io.gale.examples.visits.VisitsTopology
 * storm logs visits
 * </pre>
 */
public final class VisitsTopology {
    private VisitsTopology() {}

    /** Submits it under the name {@code visits}. */
    public static void main(String[] args) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("visits", new VisitSpout());
        builder.setBolt("count", new VisitCountBolt(), 1).setNumTasks(2).fieldsGrouping("visits", new Fields("page"));
        StormSubmitter.submitTopology("visits", new Config(), builder.createTopology());
    }
}
