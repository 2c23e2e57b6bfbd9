package org.apache.storm.testing;

import io.gale.testing.Deadline;
import io.gale.testing.Shared;
import java.lang.invoke.SerializedLambda;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.storm.lambda.SerializableSupplier;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Emits what the test feeds it, in order and tracked. With several tasks, any one of them takes each tuple. */
public class FeederSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(FeederSpout.class);

    private final Fields fields;
    private final Shared<Queue<Fed>> queue = new Shared<>(new NewQueue());
    private final Shared<CountDownLatch> opened = new Shared<>(new NewLatch());
    private @Nullable AckFailDelegate delegate;
    private transient SpoutOutputCollector collector;

    private record Fed(List<Object> values, @Nullable Object messageId) {}

    /** Declares these fields on the default stream. */
    public FeederSpout(List<String> outFields) {
        this(new Fields(outFields));
    }

    /** Declares these fields on the default stream. */
    public FeederSpout(Fields outFields) {
        fields = outFields;
    }

    /** Says who hears of acks and fails. Call it before the topology is built. */
    public void setAckFailDelegate(AckFailDelegate delegate) {
        this.delegate = delegate;
    }

    /** Like {@link #feed(List, Object)}, with a random message id. */
    public void feed(List<Object> tuple) {
        feed(tuple, UUID.randomUUID().toString());
    }

    /** Queues a tuple, and then does as {@link #waitForReader}. With a null id the tuple is not tracked. */
    public void feed(List<Object> tuple, @Nullable Object msgId) {
        feedNoWait(tuple, msgId);
        waitForReader();
    }

    /** Queues a tuple, even if the topology has not been submitted. */
    public void feedNoWait(List<Object> tuple, @Nullable Object msgId) {
        queue.get().add(new Fed(tuple, msgId));
    }

    /** Waits until a task of this spout has opened, or gives up with a warning: a test may feed it before its submit. */
    public void waitForReader() {
        try {
            if (!opened.get().await(Deadline.DEFAULT_MILLIS, TimeUnit.MILLISECONDS)) {
                LOG.warn(
                        "The FeederSpout has not opened within {} ms. Submit its topology first, or use feedNoWait.",
                        Deadline.DEFAULT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        opened.get().countDown();
    }

    @Override
    public void nextTuple() {
        Fed next = queue.get().poll();
        if (next != null) {
            collector.emit(next.values(), next.messageId());
        }
    }

    @Override
    public void ack(Object msgId) {
        if (delegate != null) {
            delegate.ack(msgId);
        }
    }

    @Override
    public void fail(Object msgId) {
        if (delegate != null) {
            delegate.fail(msgId);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(fields);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return new HashMap<>();
    }

    /** Topologies that were stored earlier hold lambdas in place of the two records, named differently by each JDK. */
    @SuppressWarnings({"UnusedMethod", "IdentifierName"}) // Deserialization calls it by this name.
    private static Object $deserializeLambda$(SerializedLambda stored) {
        return stored.getImplMethodName().equals("<init>") ? new NewQueue() : new NewLatch();
    }

    private record NewQueue() implements SerializableSupplier<Queue<Fed>> {
        @Override
        public Queue<Fed> get() {
            return new ConcurrentLinkedQueue<>();
        }
    }

    private record NewLatch() implements SerializableSupplier<CountDownLatch> {
        @Override
        public CountDownLatch get() {
            return new CountDownLatch(1);
        }
    }
}
