package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.generated.ComponentFigures;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyStatistics;
import io.gale.topology.TaskRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.storm.generated.ExecutorStats;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Nimbus's side of statistics: keeps what {@link WorkerStatistics} report, and answers clients. Thread-safe. */
public final class ClusterStatistics {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterStatistics.class);

    private final Optional<Archive> archive;
    private final LongSupplier nanoTime;
    private final Map<String, Ledger> ledgers = new HashMap<>();
    private @Nullable Set<String> archived;

    /**
     * Starts with no reports.
     *
     * @param folder one of its own, for the totals of workers that are gone; null to keep those in memory only
     */
    public ClusterStatistics(@Nullable Path folder, LongSupplier nanoTime) {
        this.archive = Optional.ofNullable(folder).map(Archive::new);
        this.nanoTime = nanoTime;
    }

    /** Takes a worker's report. Reports may be lost, repeated or out of order. */
    public synchronized void accept(String topologyId, WorkerAddress worker, ByteBuffer report) {
        try {
            ledger(topologyId).accept(new Ledger.Received(worker, nanoTime.getAsLong(), Report.read(report)));
        } catch (IOException e) {
            LOG.debug("Ignoring the statistics of {}", worker, e);
        }
    }

    /**
     * Forgets topologies that are gone, and adds up workers that are. To be called every second or so.
     *
     * @param workers of every topology that exists, by its id
     */
    public synchronized void retain(Map<String, Set<WorkerAddress>> workers) {
        ledgers.keySet().retainAll(workers.keySet());
        ledgers.forEach((id, ledger) -> {
            if (ledger.closeAccounts(workers.getOrDefault(id, Set.of()), nanoTime.getAsLong())) {
                archive.ifPresent(files -> files.write(id, ledger.gone()));
            }
        });
        if (!workers.keySet().equals(archived)) {
            archived = Set.copyOf(workers.keySet());
            archive.ifPresent(files -> files.retain(workers.keySet()));
        }
    }

    /** The statistics in Storm's form, for those executors that have any. */
    public Map<TaskRange, ExecutorStats> executorStats(Outline topology) {
        Map<TaskRange, ExecutorStats> stats = new HashMap<>();
        for (Reading executor : new Survey(topology, snapshot(topology.id())).readings()) {
            if (executor.hasFigures()) {
                stats.put(executor.tasks(), StormView.of(executor));
            }
        }
        return stats;
    }

    /** The statistics in Gale's form, with the bottleneck. */
    public TopologyStatistics describe(Outline topology, StatisticsWindow window, boolean withExecutors) {
        Ledger.Snapshot books = snapshot(topology.id());
        Survey survey = new Survey(topology, books);
        List<ComponentFigures> recent = GaleView.of(survey, StatisticsWindow.TEN_SECONDS);
        var bottleneck = Diagnosis.of(topology, recent, survey.cpuByHost());
        List<ComponentFigures> shown = window == StatisticsWindow.TEN_SECONDS ? recent : GaleView.of(survey, window);
        if (!withExecutors) {
            shown.forEach(component -> component.set_executors(List.of()));
        }
        TopologyStatistics statistics =
                new TopologyStatistics(topology.id(), topology.name(), window, shown, bottleneck);
        statistics.set_totals_epoch(books.epoch());
        return statistics;
    }

    /** The last ten seconds, for a {@link Chronicle}. */
    public Observation observe(Outline topology) {
        return new Observation(new Survey(topology, snapshot(topology.id())));
    }

    private synchronized Ledger.Snapshot snapshot(String topologyId) {
        return ledger(topologyId).snapshot(nanoTime.getAsLong());
    }

    private Ledger ledger(String topologyId) {
        return ledgers.computeIfAbsent(
                topologyId,
                id -> archive.flatMap(files -> files.read(id)).map(Ledger::new).orElseGet(Ledger::new));
    }
}
