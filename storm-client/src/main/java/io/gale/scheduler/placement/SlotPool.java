package io.gale.scheduler.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Hands out free slots so that a topology's workers are spread over the hosts, then over each host's supervisors.
 * Among equals, a slot where the topology already runs comes first, then the supervisor with the most free slots.
 */
final class SlotPool {
    private static final Comparator<Supervisor> BEST_FIRST = (a, b) -> {
        int order = Integer.compare(a.host.workers, b.host.workers);
        order = order != 0 ? order : Integer.compare(a.workers, b.workers);
        order = order != 0 ? order : Integer.compare(a.nextRank(), b.nextRank());
        return order != 0 ? order : Integer.compare(b.free.size(), a.free.size());
    };

    private final Cluster cluster;
    private final Map<String, Host> hosts = new HashMap<>();
    private final Map<String, Supervisor> supervisors = new TreeMap<>();
    private int size;

    /** The counts here and in Supervisor are those of the topology being served. */
    private static final class Host {
        int workers;
    }

    private static final class Supervisor {
        final Host host;
        final Queue<WorkerSlot> free = new ArrayDeque<>();
        final Queue<Preferred> preferred = new ArrayDeque<>();
        int workers;

        Supervisor(Host host) {
            this.host = host;
        }

        int nextRank() {
            return preferred.isEmpty() ? Integer.MAX_VALUE : preferred.element().rank();
        }

        boolean isExhausted() {
            return free.isEmpty() && preferred.isEmpty();
        }

        void countWorker() {
            workers++;
            host.workers++;
        }
    }

    private record Preferred(WorkerSlot slot, int rank) {}

    SlotPool(Cluster cluster, Collection<WorkerSlot> free) {
        this.cluster = cluster;
        free.forEach(slot -> supervisorOf(slot).free.add(slot));
        size = free.size();
    }

    boolean isEmpty() {
        return size == 0;
    }

    /**
     * Takes up to {@code count} slots for one topology.
     *
     * @param held the slots that it has anyway
     * @param preferred slots outside the pool that it may also have, best first
     */
    List<WorkerSlot> take(int count, Collection<WorkerSlot> held, List<WorkerSlot> preferred) {
        for (Supervisor supervisor : supervisors.values()) {
            supervisor.workers = 0;
            supervisor.host.workers = 0;
            supervisor.preferred.clear();
        }
        held.forEach(slot -> supervisorOf(slot).countWorker());
        for (int rank = 0; rank < preferred.size(); rank++) {
            supervisorOf(preferred.get(rank)).preferred.add(new Preferred(preferred.get(rank), rank));
        }
        List<Supervisor> candidates = new ArrayList<>(supervisors.values());
        candidates.removeIf(Supervisor::isExhausted);
        List<WorkerSlot> taken = new ArrayList<>();
        while (taken.size() < count && !candidates.isEmpty()) {
            Supervisor best = Collections.min(candidates, BEST_FIRST);
            if (best.preferred.isEmpty()) {
                taken.add(best.free.remove());
                size--;
            } else {
                taken.add(best.preferred.remove().slot());
            }
            best.countWorker();
            if (best.isExhausted()) {
                candidates.remove(best);
            }
        }
        return taken;
    }

    private Supervisor supervisorOf(WorkerSlot slot) {
        return supervisors.computeIfAbsent(slot.getNodeId(), id -> {
            String host = Objects.requireNonNullElse(cluster.getHost(id), id);
            return new Supervisor(hosts.computeIfAbsent(host, name -> new Host()));
        });
    }
}
