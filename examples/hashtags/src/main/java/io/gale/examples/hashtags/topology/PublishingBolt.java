package io.gale.examples.hashtags.topology;

import com.google.gson.Gson;
import java.net.URI;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.exceptions.JedisException;

/** Publishes JSON to a Redis channel. While Redis is away it reports so and drops messages, which are only news. */
abstract class PublishingBolt extends BaseBasicBolt {
    private static final Gson GSON = new Gson();

    /** Not a setting of the topology, where its password would be shown. */
    private final URI address;

    private final String channel;
    private transient JedisPooled redis;
    private boolean failing;

    PublishingBolt(URI address, String channel) {
        this.address = address;
        this.channel = channel;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        redis = new JedisPooled(address);
    }

    final void publish(Object message, BasicOutputCollector collector) {
        try {
            redis.publish(channel, GSON.toJson(message));
            failing = false;
        } catch (JedisException e) {
            if (!failing) {
                collector.reportError(e);
            }
            failing = true;
        }
    }

    @Override
    public void cleanup() {
        redis.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
