package io.gale.scheduler;

import io.gale.config.ConfigException;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.IScheduler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a scheduler on a thread of its own, with a deadline. One that misses the deadline is interrupted and given up,
 * since it may never return and was not written for two callers; the next call goes to a new instance.
 */
final class GuardedScheduler implements AutoCloseable {
    /** Threads cannot be killed, so a scheduler that ignores interrupts may strand only this many. */
    static final int MAX_STRANDED = 4;

    private static final Logger LOG = LoggerFactory.getLogger(GuardedScheduler.class);

    private final Class<? extends IScheduler> type;
    private final Map<String, Object> conf;
    private final Duration timeout;
    private final List<ExecutorService> stranded = new ArrayList<>();
    private @Nullable Instance current;

    private record Instance(IScheduler scheduler, ExecutorService thread) {}

    private GuardedScheduler(Class<? extends IScheduler> type, Map<String, Object> conf, Duration timeout) {
        this.type = type;
        this.conf = conf;
        this.timeout = timeout;
    }

    static GuardedScheduler start(String className, Map<String, Object> conf, Duration timeout) {
        GuardedScheduler guarded = new GuardedScheduler(load(className), conf, timeout);
        try {
            guarded.current = guarded.create();
        } catch (SchedulingException e) {
            throw new ConfigException(Scheduling.SCHEDULER + ": " + e.getMessage(), e);
        }
        return guarded;
    }

    private static Class<? extends IScheduler> load(String className) {
        String named = Scheduling.SCHEDULER + " names " + className;
        try {
            Class<? extends IScheduler> type = Class.forName(className, false, IScheduler.class.getClassLoader())
                    .asSubclass(IScheduler.class);
            return type.getConstructor().getDeclaringClass();
        } catch (ClassNotFoundException e) {
            throw new ConfigException(named + ", which is not on Nimbus's class path. Put its jar in extlib-daemon/"
                    + " or in STORM_EXT_CLASSPATH_DAEMON.");
        } catch (ClassCastException e) {
            throw new ConfigException(named + ", which does not implement " + IScheduler.class.getName() + ".");
        } catch (NoSuchMethodException e) {
            throw new ConfigException(named + ", which needs a public constructor without arguments.");
        } catch (LinkageError e) {
            throw new ConfigException(named + ", which cannot be loaded: " + e);
        }
    }

    synchronized <T> T call(Function<IScheduler, T> work) throws SchedulingException {
        Instance instance = current == null ? create() : current;
        current = instance;
        return await(instance.thread(), () -> work.apply(instance.scheduler()));
    }

    private Instance create() throws SchedulingException {
        stranded.removeIf(ExecutorService::isTerminated);
        if (stranded.size() >= MAX_STRANDED) {
            throw failure(
                    "hangs in " + MAX_STRANDED + " calls that ignore interrupts; mend it and restart Nimbus", null);
        }
        ExecutorService thread = Executors.newSingleThreadExecutor(this::newThread);
        try {
            return await(thread, () -> {
                IScheduler scheduler = type.getConstructor().newInstance();
                scheduler.prepare(new HashMap<>(conf), new StormMetricsRegistry());
                return new Instance(scheduler, thread);
            });
        } catch (SchedulingException e) {
            thread.shutdown();
            throw e;
        }
    }

    private Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "scheduler");
        thread.setContextClassLoader(type.getClassLoader());
        thread.setDaemon(true);
        return thread;
    }

    private <T> T await(ExecutorService thread, Callable<T> work) throws SchedulingException {
        try {
            return thread.submit(work).get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() instanceof InvocationTargetException call ? call.getCause() : e.getCause();
            throw failure(
                    "failed: " + Objects.toString(cause).lines().findFirst().orElse(""), cause);
        } catch (TimeoutException e) {
            giveUp(thread);
            throw failure(
                    "did not return within " + timeout.toSeconds() + " s (" + Scheduling.TIMEOUT_SECS + ")", null);
        } catch (InterruptedException e) {
            giveUp(thread);
            Thread.currentThread().interrupt();
            throw failure("was interrupted", e);
        }
    }

    private void giveUp(ExecutorService thread) {
        thread.shutdownNow();
        stranded.add(thread);
        current = null;
    }

    private SchedulingException failure(String what, @Nullable Throwable cause) {
        return new SchedulingException("The scheduler " + type.getName() + " " + what, cause);
    }

    @Override
    public synchronized void close() {
        Instance last = current;
        current = null;
        if (last == null) {
            return;
        }
        try {
            await(last.thread(), Executors.callable(() -> last.scheduler().cleanup()));
        } catch (SchedulingException e) {
            LOG.warn("The scheduler did not clean up", e);
        } finally {
            last.thread().shutdown();
        }
    }
}
