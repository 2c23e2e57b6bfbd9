package io.gale.telemetry;

import io.gale.cluster.Threads;
import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.metrics2.MetricRegistryProvider;
import org.apache.storm.metrics2.reporters.StormReporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's Dropwizard reporters. One that cannot start is among the topology's errors, and stops nothing. */
final class Reporters implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reporters.class);

    /** The second is for a cluster's own, which a topology that sets the first does not replace. */
    private static final List<String> KEYS =
            List.of(Config.TOPOLOGY_METRICS_REPORTERS, Config.STORM_TOPOLOGY_METRICS_SYSTEM_REPORTERS);

    /** A last report may wait for a server that is down. */
    private static final long STOP_MILLIS = 500;

    private final Map<String, Object> conf;
    private final ClassLoader userClasses;
    private final Consumer<Throwable> errors;
    private final List<StormReporter> running = new CopyOnWriteArrayList<>();

    Reporters(Map<String, Object> conf, ClassLoader userClasses, Consumer<Throwable> errors) {
        this.conf = conf;
        this.userClasses = userClasses;
        this.errors = errors;
    }

    boolean isEmpty() {
        return KEYS.stream().allMatch(key -> new Settings(conf).plugins(key).isEmpty());
    }

    /** To be called where the topology's classes can be loaded. */
    void start(MetricRegistryProvider metrics) {
        for (String key : KEYS) {
            for (Map<String, Object> entry : new Settings(conf).plugins(key)) {
                try {
                    running.add(Plugins.prepared(
                            key, new Settings(entry).text(Plugins.CLASS), StormReporter.class, reporter -> {
                                reporter.prepare(metrics, conf, entry);
                                reporter.start();
                            }));
                } catch (ConfigException | LinkageError e) {
                    LOG.error("A metrics reporter cannot start", e);
                    errors.accept(e);
                }
            }
        }
    }

    @Override
    public void close() {
        List<Thread> stopping = new ArrayList<>();
        for (StormReporter reporter : running) {
            Thread thread = Threads.daemon("gale-reporter-stop", reporter::stop);
            thread.setContextClassLoader(userClasses);
            thread.setUncaughtExceptionHandler((unused, error) -> LOG.warn("A metrics reporter failed to stop", error));
            thread.start();
            stopping.add(thread);
        }
        try {
            for (Thread thread : stopping) {
                thread.join(Math.max(1, STOP_MILLIS / stopping.size()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
