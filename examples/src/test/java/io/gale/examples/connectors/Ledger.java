package io.gale.examples.connectors;

import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.kafka.bolt.KafkaBolt;
import org.apache.storm.kafka.spout.KafkaSpout;
import org.apache.storm.kafka.spout.KafkaSpoutConfig;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * Adds up the topic {@code payments} by key, with its state in Redis, and writes each new total to {@code balances}:
 * {@code Ledger KAFKA REDIS_HOST REDIS_PORT}.
 */
public final class Ledger {
    private Ledger() {}

    public static void main(String[] args) throws Exception {
        KafkaSpoutConfig<String, String> payments = KafkaSpoutConfig.builder(args[0], "payments")
                .setProp("group.id", "ledger")
                .setOffsetCommitPeriodMs(200)
                .build();
        Properties producer = new Properties();
        producer.put("bootstrap.servers", args[0]);
        producer.put("key.serializer", StringSerializer.class.getName());
        producer.put("value.serializer", StringSerializer.class.getName());

        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("payments", new KafkaSpout<>(payments));
        builder.setBolt("totals", new Totals(), 2).fieldsGrouping("payments", new Fields("key"));
        builder.setBolt(
                        "balances",
                        new KafkaBolt<String, String>()
                                .withProducerProperties(producer)
                                .withTopicSelector("balances"))
                .shuffleGrouping("totals");

        Config conf = new Config();
        conf.setMessageTimeoutSecs(600); // A replay would be added twice.
        conf.put(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 200);
        conf.put(Config.TOPOLOGY_STATE_PROVIDER, "org.apache.storm.redis.state.RedisKeyValueStateProvider");
        conf.put(
                Config.TOPOLOGY_STATE_PROVIDER_CONFIG,
                "{\"jedisPoolConfig\": {\"host\": \"%s\", \"port\": %s, \"timeout\": 60000}}"
                        .formatted(args[1], args[2]));
        StormSubmitter.submitTopology("ledger", conf, builder.createTopology());
    }

    private static final class Totals extends BaseStatefulBolt<KeyValueState<String, Long>> {
        private static final long serialVersionUID = 1L;

        private transient OutputCollector collector;
        private transient KeyValueState<String, Long> totals;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void initState(KeyValueState<String, Long> state) {
            totals = state;
        }

        @Override
        public void execute(Tuple payment) {
            String account = payment.getStringByField("key");
            long total = totals.get(account, 0L) + Long.parseLong(payment.getStringByField("value"));
            totals.put(account, total);
            collector.emit(payment, new Values(account, Long.toString(total)));
            collector.ack(payment);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("key", "message"));
        }
    }
}
