package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TallyRecord;
import io.gale.generated.WorkerRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One topology's books: the latest report of each worker, and the sum of those that are gone. Every tuple is in exactly
 * one of the two, which keeps all-time totals exact while executors and workers come and go. Not thread-safe.
 */
final class Ledger {
    /** How long the last report of a worker that was replaced may still be on its way. */
    static final Duration GRACE = Duration.ofMinutes(1);

    private static final int MAX_REMEMBERED = 10_000;

    /** A report that skips more than this many brings counts that are not of the last few seconds. */
    private static final int MAX_SKIPPED_REPORTS = 10;

    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

    private final Map<Long, Received> latest = new HashMap<>();
    private final Map<Integer, Tally> goneByFirstTask = new HashMap<>();
    private final Set<Long> goneWorkers = new LinkedHashSet<>();

    /** Changes when the totals leap. New books may lack what others had, so each begins with one of its own. */
    private int epoch = ThreadLocalRandom.current().nextInt();

    record Received(WorkerAddress from, long atNanos, Report report) {
        Optional<WorkerRecord> open() {
            try {
                return Optional.of(report.open());
            } catch (IOException e) {
                LOG.warn("Ignoring the statistics of {}: {}", from, e.toString());
                return Optional.empty();
            }
        }
    }

    /** The books at one moment, to be read on any thread. */
    record Snapshot(List<Received> reports, Map<Integer, Tally> goneByFirstTask, long atNanos, int epoch) {}

    Ledger() {}

    /** Goes on from what {@link #gone} returned. */
    Ledger(WorkerRecord gone) {
        addTotals(gone, goneByFirstTask);
        goneWorkers.addAll(gone.is_set_absorbed() ? gone.get_absorbed() : List.of());
    }

    /** Adds all that a worker has ever counted to the totals, which are by first task. */
    static void addTotals(WorkerRecord worker, Map<Integer, Tally> totals) {
        worker.get_retired().forEach((task, tally) -> totals.merge(task, Tally.from(tally), Tally::plus));
        worker.get_executors()
                .forEach(executor -> totals.merge(
                        executor.get_tasks().get_task_start(),
                        History.read(executor, StatisticsWindow.ALL_TIME),
                        Tally::plus));
    }

    void accept(Received received) {
        long worker = received.report.worker();
        Received known = latest.get(worker);
        long advance = received.report.sequence() - (known == null ? 0 : known.report.sequence());
        if (advance > 0 && !goneWorkers.contains(worker)) {
            latest.put(worker, received);
            if (advance - 1 > MAX_SKIPPED_REPORTS) {
                epoch++;
            }
        }
    }

    /**
     * Adds up the workers that have stopped, or have long been silent and lost their slot. Silence alone is not enough,
     * as the worker may only be cut off. Returns whether there were any.
     */
    boolean closeAccounts(Set<WorkerAddress> assigned, long nowNanos) {
        Map<WorkerAddress, Received> holders = new HashMap<>();
        latest.values().forEach(next -> holders.merge(next.from, next, (a, b) -> a.atNanos - b.atNanos > 0 ? a : b));
        List<Received> gone = new ArrayList<>();
        for (Received received : latest.values()) {
            boolean holdsSlot = assigned.contains(received.from) && received.equals(holders.get(received.from));
            if (received.report.last() || (!holdsSlot && nowNanos - received.atNanos > GRACE.toNanos())) {
                gone.add(received);
            }
        }
        for (Received received : gone) {
            latest.remove(received.report.worker());
            received.open().ifPresent(record -> addTotals(record, goneByFirstTask));
            goneWorkers.add(received.report.worker());
            if (goneWorkers.size() > MAX_REMEMBERED) {
                goneWorkers.remove(goneWorkers.iterator().next());
            }
        }
        return !gone.isEmpty();
    }

    /** The part that no worker can tell again. */
    WorkerRecord gone() {
        Map<Integer, TallyRecord> tallies = new HashMap<>();
        goneByFirstTask.forEach((task, tally) -> tallies.put(task, tally.toRecord()));
        WorkerRecord record = new WorkerRecord(List.of(), tallies, 0, 0);
        record.set_absorbed(List.copyOf(goneWorkers));
        return record;
    }

    Snapshot snapshot(long nowNanos) {
        return new Snapshot(List.copyOf(latest.values()), Map.copyOf(goneByFirstTask), nowNanos, epoch);
    }
}
