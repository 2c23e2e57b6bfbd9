package io.gale.examples.chaos.topology;

import org.apache.storm.generated.StormTopology;
import org.apache.storm.kafka.spout.trident.KafkaTridentSpoutConfig;
import org.apache.storm.kafka.spout.trident.KafkaTridentSpoutOpaque;
import org.apache.storm.redis.common.config.JedisPoolConfig;
import org.apache.storm.redis.common.mapper.RedisDataTypeDescription;
import org.apache.storm.redis.trident.state.RedisMapState;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.testing.Split;
import org.apache.storm.tuple.Fields;

/** A Trident word count with Apache Storm's own connectors, opaque at both ends. */
public final class KafkaToRedis {
    public static final String TOPIC = "sentences";
    public static final String HASH = "counts";
    public static final String SPLITTER = "b-0";
    public static final int SPLITTER_TASKS = 3;

    private KafkaToRedis() {}

    public static StormTopology topology(String kafka, String redisHost, int redisPort) {
        JedisPoolConfig redis = new JedisPoolConfig.Builder()
                .setHost(redisHost)
                .setPort(redisPort)
                .build();
        Fields word = new Fields("word");
        TridentTopology topology = new TridentTopology();
        topology.newStream(
                        TOPIC,
                        new KafkaTridentSpoutOpaque<>(KafkaTridentSpoutConfig.builder(kafka, TOPIC)
                                .setPollTimeoutMs(50)
                                .build()))
                .parallelismHint(2)
                .shuffle()
                .each(new Fields("value"), new Split(), word)
                .parallelismHint(SPLITTER_TASKS)
                .groupBy(word)
                .persistentAggregate(
                        RedisMapState.opaque(
                                redis, new RedisDataTypeDescription(RedisDataTypeDescription.RedisDataType.HASH, HASH)),
                        new Count(),
                        new Fields("count"))
                .parallelismHint(3);
        return topology.build();
    }
}
