package io.gale.engine.executor;

import io.gale.config.Settings;
import io.gale.engine.outbox.Faults;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one executor's errors and passes them on to the worker, no more often than the settings allow. */
public final class ComponentFaults implements Faults {
    private static final Logger LOG = LoggerFactory.getLogger(ComponentFaults.class);

    private final String component;
    private final Faults worker;
    private final long intervalNanos;
    private final int perInterval;

    // Guarded by this.
    private long intervalStartNanos = System.nanoTime();
    private long reports;

    public ComponentFaults(String component, Settings settings, Faults worker) {
        this.component = component;
        this.worker = worker;
        intervalNanos = TimeUnit.SECONDS.toNanos(settings.integer(Config.TOPOLOGY_ERROR_THROTTLE_INTERVAL_SECS, 10));
        perInterval = settings.integer(Config.TOPOLOGY_MAX_ERROR_REPORT_PER_INTERVAL, 5);
    }

    /** What user code reports is always logged. */
    void reportForUser(int task, Throwable error) {
        LOG.error("Task {} of '{}' reported an error", task, component, error);
        if (admit()) {
            worker.report(task, error);
        }
    }

    /** The engine may find the same fault in every tuple, so its reports are throttled in the log as well. */
    @Override
    public void report(int task, Throwable error) {
        if (admit()) {
            LOG.error("Error in task {} of '{}'", task, component, error);
            worker.report(task, error);
        }
    }

    @Override
    public void fail(int task, Throwable error) {
        LOG.error("Task {} of '{}' has failed", task, component, error);
        worker.fail(task, error);
    }

    /** Takes a step of cleaning up, whose failure must not stop the next. */
    void attempt(int task, Runnable step) {
        try {
            step.run();
        } catch (Throwable e) {
            report(task, e);
        }
    }

    private synchronized boolean admit() {
        long now = System.nanoTime();
        if (now - intervalStartNanos >= intervalNanos) {
            if (reports > perInterval) {
                LOG.warn("{} more errors of '{}' were not recorded", reports - perInterval, component);
            }
            intervalStartNanos = now;
            reports = 0;
        }
        return ++reports <= perInterval;
    }
}
