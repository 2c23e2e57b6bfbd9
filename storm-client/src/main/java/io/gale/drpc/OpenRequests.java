package io.gale.drpc;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.codahale.metrics.Counter;
import io.gale.config.Settings;
import io.gale.topology.TaskLayout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.storm.Config;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Time;
import org.jspecify.annotations.Nullable;

/**
 * What one task holds for each open request, by id. An entry that is left untouched for the message timeout is
 * dropped. Where tuples never time out, the server's timeout takes its place.
 *
 * <p>Owners guard their entries with this object's monitor. The counter {@code open-requests} shows the size.
 */
public final class OpenRequests<V> {
    private static final int MAX_SPARED = 1000;

    /** Its thread exists only while some task has an open request. */
    private static final ScheduledThreadPoolExecutor SWEEPER = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "drpc-timeouts");
        thread.setDaemon(true);
        return thread;
    });

    static {
        SWEEPER.setKeepAliveTime(5, SECONDS);
        SWEEPER.allowCoreThreadTimeOut(true);
    }

    private static final class Entry<V> {
        final V value;
        long touchedAt;

        Entry(V value) {
            this.value = value;
        }
    }

    /** The one that was touched longest ago comes first. */
    private final Map<Object, Entry<V>> entries = new LinkedHashMap<>(16, 0.75f, true);

    private final long timeoutNanos;
    private final long serverTimeoutNanos;
    private final Predicate<V> mayBeAlive;
    private final Consumer<V> onTimeout;
    private final Counter size;
    private boolean sweepScheduled;

    /**
     * Makes the table of one task.
     *
     * @param mayBeAlive picks entries whose request another task may be keeping alive with {@code resetTimeout}. A
     *     thousand of those may outlast the message timeout, up to the server's.
     * @param onTimeout gets each dropped entry, on a timer's thread and without the monitor
     */
    public OpenRequests(TopologyContext context, Predicate<V> mayBeAlive, Consumer<V> onTimeout) {
        Settings settings = new Settings(context.getConf());
        boolean tuplesTimeOut = settings.flag(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                && !context.getComponentTasks(TaskLayout.ACKER).isEmpty();
        long messageTimeoutNanos = SECONDS.toNanos(context.maxTopologyMessageTimeout());
        this.serverTimeoutNanos =
                Math.max(messageTimeoutNanos, SECONDS.toNanos(settings.integer("drpc.request.timeout.secs")));
        this.timeoutNanos = tuplesTimeOut ? messageTimeoutNanos : serverTimeoutNanos;
        this.mayBeAlive = mayBeAlive;
        this.onTimeout = onTimeout;
        this.size = context.registerCounter("open-requests");
    }

    /** Returns a request's entry, made now if need be, and restarts its clock. */
    public synchronized V open(Object id, Function<Object, V> create) {
        Entry<V> entry = entries.get(id);
        if (entry == null) {
            entry = new Entry<>(create.apply(id));
            entries.put(id, entry);
            size.inc();
            scheduleSweep();
        }
        return touch(entry);
    }

    /** Returns a request's entry if it has one, and restarts its clock. */
    public synchronized @Nullable V find(Object id) {
        Entry<V> entry = entries.get(id);
        return entry == null ? null : touch(entry);
    }

    /** Drops a request's entry. */
    public synchronized void remove(Object id) {
        if (entries.remove(id) != null) {
            size.dec();
        }
    }

    /** Drops every entry, without timing them out. */
    public synchronized void clear() {
        size.dec(entries.size());
        entries.clear();
    }

    private V touch(Entry<V> entry) {
        entry.touchedAt = Time.nanoTime();
        return entry.value;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // sweep() handles its own exceptions
    private void scheduleSweep() {
        if (!sweepScheduled && !entries.isEmpty()) {
            sweepScheduled = true;
            SWEEPER.schedule(this::sweep, 1, SECONDS);
        }
    }

    private void sweep() {
        for (V value : removeOverdue()) {
            try {
                onTimeout.accept(value);
            } catch (RuntimeException | Error e) { // from a user's timeoutId: fatal to a worker, like any other
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            }
        }
    }

    private synchronized List<V> removeOverdue() {
        long now = Time.nanoTime();
        List<V> overdue = new ArrayList<>();
        int spared = 0;
        for (Iterator<Entry<V>> oldestFirst = entries.values().iterator(); oldestFirst.hasNext(); ) {
            Entry<V> entry = oldestFirst.next();
            long idle = now - entry.touchedAt;
            if (idle < timeoutNanos) {
                break;
            } else if (idle < serverTimeoutNanos && spared < MAX_SPARED && mayBeAlive.test(entry.value)) {
                spared++;
            } else {
                oldestFirst.remove();
                overdue.add(entry.value);
            }
        }
        size.dec(overdue.size());
        sweepScheduled = false;
        scheduleSweep();
        return overdue;
    }
}
