package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.generated.ComponentKind;
import io.gale.generated.ExecutorRecord;
import io.gale.generated.WorkerRecord;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Lays a topology's reports over the executors that it has now. */
final class Survey {
    /** A worker that has been silent for longer is not reporting. */
    static final Duration STALE = WorkerStatistics.IDLE_INTERVAL.multipliedBy(3);

    private final Outline outline;
    private final Map<TaskRange, ExecutorRecord> live = new HashMap<>();
    private final Map<String, Map<Long, Double>> cpuByHostAndPid = new HashMap<>();
    private final Map<WorkerAddress, Long> runs = new HashMap<>();
    private final List<Reading> readings = new ArrayList<>();

    Survey(Outline outline, Ledger.Snapshot books) {
        this.outline = outline;
        NavigableMap<Integer, Tally> totals = new TreeMap<>(books.goneByFirstTask());
        List<Ledger.Received> oldestFirst = books.reports().stream()
                .sorted(Comparator.comparingLong(received -> received.atNanos() - books.atNanos()))
                .toList();
        for (Ledger.Received received : oldestFirst) {
            runs.put(received.from(), received.report().worker());
            received.open().ifPresent(worker -> {
                Ledger.addTotals(worker, totals);
                if (books.atNanos() - received.atNanos() <= STALE.toNanos()) {
                    addLive(received.from(), worker);
                }
            });
        }
        new TreeMap<>(outline.executors()).forEach((tasks, component) -> {
            Tally allTime = totals.subMap(tasks.first(), true, tasks.last(), true).values().stream()
                    .reduce(Tally::plus)
                    .orElse(Tally.NOTHING);
            readings.add(new Reading(
                    tasks, component, kindOf(component), outline.places().get(tasks), live.get(tasks), allTime));
        });
    }

    private void addLive(WorkerAddress address, WorkerRecord worker) {
        for (ExecutorRecord executor : worker.get_executors()) {
            TaskRange tasks = new TaskRange(
                    executor.get_tasks().get_task_start(), executor.get_tasks().get_task_end());
            if (address.equals(outline.places().get(tasks))) {
                live.put(tasks, executor);
                // By process, since the workers of a local cluster share one.
                cpuByHostAndPid
                        .computeIfAbsent(address.host(), host -> new HashMap<>())
                        .put(worker.get_pid(), worker.get_cpu_share());
            }
        }
    }

    private ComponentKind kindOf(String component) {
        if (component.equals(TaskLayout.ACKER)) {
            return ComponentKind.ACKER;
        }
        return outline.topology().get_spouts().containsKey(component) ? ComponentKind.SPOUT : ComponentKind.BOLT;
    }

    Outline outline() {
        return outline;
    }

    /** In the order of their tasks. */
    List<Reading> readings() {
        return readings;
    }

    /** Which run of a worker was last heard from at each address. */
    Map<WorkerAddress, Long> runs() {
        return runs;
    }

    /** The part of each host's CPU that the topology uses. */
    Map<String, Double> cpuByHost() {
        Map<String, Double> shares = new HashMap<>();
        cpuByHostAndPid.forEach(
                (host, byPid) -> byPid.values().forEach(share -> shares.merge(host, share, Double::sum)));
        return shares;
    }
}
