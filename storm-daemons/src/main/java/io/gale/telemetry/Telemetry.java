package io.gale.telemetry;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.EventSampling;
import io.gale.config.Settings;
import io.gale.engine.executor.Companion;
import io.gale.metrics.SystemTopology;
import io.gale.task.WorkerScope;
import io.gale.topology.SystemBolts;
import io.gale.topology.TaskLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The metrics and events of one worker's tasks. For a topology that registers no metric, consumer, reporter or event
 * logger, it starts no thread and sets no timer. Thread-safe.
 */
public final class Telemetry implements Companion, AutoCloseable {
    private final Map<String, Object> conf;
    private final TaskLayout layout;
    private final String host;
    private final Reporters reporters;
    private final Sampling sampling;
    private final boolean hasConsumers;

    /** The seconds between two sendings of Dropwizard metrics to the consumers, or 0 for none. */
    private final int tickSecs;

    private final ConcurrentNavigableMap<Integer, TaskMetrics> tasks = new ConcurrentSkipListMap<>();
    private volatile @Nullable WorkerScope scope;

    // Guarded by this.
    private final List<EventTap> taps = new ArrayList<>();
    private EventSampling events = EventSampling.NONE;

    /** {@code errors} hears of the reporters that cannot be started. */
    public Telemetry(
            Map<String, Object> conf,
            TaskLayout layout,
            String host,
            ClassLoader userClasses,
            Consumer<Throwable> errors) {
        this.conf = conf;
        this.layout = layout;
        this.host = host;
        Settings settings = new Settings(conf);
        reporters = new Reporters(conf, userClasses, errors);
        sampling = new Sampling(settings, userClasses, tasks.values());
        hasConsumers = SystemBolts.consumers(conf).keySet().stream().anyMatch(layout::has);
        tickSecs = hasConsumers && settings.flag(Config.TOPOLOGY_ENABLE_V2_METRICS_TICK)
                ? settings.integer(Config.TOPOLOGY_V2_METRICS_TICK_INTERVAL_SECONDS)
                : 0;
    }

    /** Returns the topology that the engine is to run. */
    public StormTopology withSystemBolts(StormTopology submitted) {
        return SystemTopology.of(submitted, conf, layout);
    }

    @Override
    public void start(WorkerScope workerScope) {
        scope = workerScope;
        if (wantsBuiltIns()) {
            JvmMetrics.register(workerScope.taskContext(JvmMetrics.TASK, new HashMap<>()));
        }
        reporters.start(workerScope.metrics());
    }

    @Override
    public Runnable join(OpenTask task) {
        TopologyContext context = task.context();
        if (Utils.isSystemId(context.getThisComponentId())) {
            return () -> {};
        }
        WorkerScope worker = requireNonNull(scope);
        TaskMetrics metrics = new TaskMetrics(task, worker, host, hasConsumers);
        if (wantsBuiltIns()) {
            metrics.addBuiltIns();
        }
        metrics.scheduleBuckets();
        if (tickSecs > 0) {
            task.every(tickSecs, () -> tick(metrics, context.getThisTaskId()));
        }
        tasks.put(context.getThisTaskId(), metrics);
        EventTap tap = new EventTap(task);
        synchronized (this) {
            taps.add(tap);
            tap.follow(events);
        }
        return () -> {
            tasks.remove(context.getThisTaskId(), metrics);
            synchronized (this) {
                taps.remove(tap);
            }
            metrics.endBuckets();
        };
    }

    /** Logs the events that the topology's record asks for. */
    public synchronized void follow(EventSampling wanted) {
        if (!wanted.equals(events) && layout.has(SystemBolts.EVENT_LOGGER)) {
            events = wanted;
            taps.forEach(tap -> tap.follow(wanted));
        }
    }

    /** Returns the values of users' own metrics, if there are new ones. To be called about once a second. */
    public Optional<ByteBuffer> report() {
        return sampling.report();
    }

    /** Stops the reporters. To be called once the engine has stopped, so that their last report has everything. */
    @Override
    public void close() {
        reporters.close();
        sampling.close();
    }

    private boolean wantsBuiltIns() {
        return tickSecs > 0 || !reporters.isEmpty();
    }

    /** The worker itself cannot emit, so the first of its tasks speaks for it. */
    private void tick(TaskMetrics metrics, int task) {
        metrics.sendDropwizard(task, tickSecs);
        if (tasks.lowerKey(task) == null) {
            metrics.sendDropwizard(JvmMetrics.TASK, tickSecs);
        }
    }
}
