package io.gale.metrics;

import static java.util.Objects.requireNonNull;

import io.gale.config.Plugins;
import io.gale.config.Settings;
import io.gale.task.DaemonThreads;
import io.gale.topology.ConsumerOptions;
import io.gale.topology.SystemBolts;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.storm.Config;
import org.apache.storm.metric.api.IMetricsConsumer;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one metrics consumer on a thread of its own, so that a slow one holds back no task. */
final class ConsumerBolt implements IBolt {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(ConsumerBolt.class);

    /** A worker that is stopping has little time, and a rebalance waits for this. */
    private static final long FINISH_MILLIS = 500;

    private transient IMetricsConsumer consumer;
    private transient ConsumerOptions options;
    private transient OutputCollector collector;
    private transient ThreadPoolExecutor thread;
    private transient AtomicLong dropped;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        Map<String, Object> entry = requireNonNull(SystemBolts.consumers(conf).get(context.getThisComponentId()));
        options = new ConsumerOptions(entry);
        consumer = Plugins.prepared(
                Config.TOPOLOGY_METRICS_CONSUMER_REGISTER,
                new Settings(entry).text(Plugins.CLASS),
                IMetricsConsumer.class,
                fresh -> fresh.prepare(conf, entry.get("argument"), context, collector));
        dropped = new AtomicLong();
        thread = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(
                        options.backlogLimit(context.getTaskToComponent().size())),
                job -> DaemonThreads.create("gale-metrics-consumer-" + context.getThisTaskId(), job),
                (job, executor) -> {
                    dropped.incrementAndGet();
                    new ThreadPoolExecutor.DiscardOldestPolicy().rejectedExecution(job, executor);
                });
    }

    @Override
    public void execute(Tuple input) {
        if (!TupleUtils.isTick(input)) {
            Bucket bucket = Bucket.of(input);
            thread.execute(() -> handOver(bucket));
            collector.ack(input);
        }
    }

    private void handOver(Bucket bucket) {
        long missed = dropped.getAndSet(0);
        if (missed > 0) {
            LOG.warn(
                    "{} is too slow, and has missed the oldest {} buckets",
                    consumer.getClass().getName(),
                    missed);
        }
        try {
            List<IMetricsConsumer.DataPoint> points = options.select(bucket.points());
            if (!points.isEmpty()) {
                consumer.handleDataPoints(bucket.source(), points);
            }
        } catch (RuntimeException | LinkageError | AssertionError e) {
            collector.reportError(e);
        }
    }

    @Override
    public void cleanup() {
        thread.shutdown();
        try {
            thread.awaitTermination(FINISH_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.shutdownNow();
        consumer.cleanup();
    }
}
