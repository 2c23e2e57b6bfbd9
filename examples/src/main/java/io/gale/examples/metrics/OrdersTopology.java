package io.gale.examples.metrics;

import org.apache.storm.metric.LoggingMetricsConsumer;
import org.apache.storm.topology.ConfigurableTopology;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/** Submits {@code orders}, whose metrics go to Prometheus and to a worker's log. {@code -conf FILE} adds settings. */
public final class OrdersTopology extends ConfigurableTopology {
    private OrdersTopology() {
        conf.setNumWorkers(2);
        conf.setNumEventLoggers(1);
        conf.registerMetricsConsumer(LoggingMetricsConsumer.class);
    }

    public static void main(String[] args) {
        start(new OrdersTopology(), args);
    }

    @Override
    protected int run(String[] args) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("orders", new OrderSpout());
        builder.setBolt("checkout", new CheckoutBolt(), 2).fieldsGrouping("orders", new Fields("country"));
        return submit("orders", conf, builder);
    }
}
