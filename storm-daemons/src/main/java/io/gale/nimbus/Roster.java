package io.gale.nimbus;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.SlotReport;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.scheduler.Node;
import io.gale.scheduler.Slot;
import io.gale.text.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which supervisors and workers live, going by what the leader has heard. It is never stored: a new leader gives
 * everyone the full time to speak up, so nothing moves merely because Nimbus or ZooKeeper was away. So does a leader
 * that has heard from none of the supervisors that ZooKeeper lists, since it is more likely cut off than they all are.
 */
final class Roster {
    /** A supervisor reports every second. One that is silent for this long keeps its workers, but gets no more. */
    private static final long RESPONSIVE_MILLIS = 5_000;

    private final Patience patience;
    private final long startedAt;
    private final Map<String, Heard> supervisors = new TreeMap<>();
    private final Map<Slot, Orphan> orphans = new HashMap<>();
    private Map<String, SupervisorInfo> listed = Map.of();
    private long lastReportAt;

    /** When the leader began, or last began to get reports after a time without any. */
    private long inTouchSince;

    private record Heard(SupervisorInfo info, Map<Integer, SlotReport> slots, long at) {}

    private record Orphan(SlotReport slot, long at) {}

    Roster(Patience patience, long now) {
        this.patience = patience;
        this.startedAt = now;
        lastReportAt = now;
        inTouchSince = now;
    }

    static Slot slotOf(AssignedWorker worker) {
        return new Slot(worker.supervisorId(), worker.port());
    }

    /** Takes the supervisors that have a ZooKeeper session. */
    void list(List<SupervisorInfo> inStore) {
        listed =
                inStore.stream().collect(Collectors.toMap(SupervisorInfo::id, info -> info, (earlier, later) -> later));
    }

    /** Takes a report, and returns whether it changes what can be scheduled. */
    boolean hear(SupervisorReport report, long now) {
        if (hearsNobody(now)) {
            inTouchSince = now;
        }
        lastReportAt = now;
        SupervisorInfo info = report.supervisor();
        Map<Integer, SlotReport> slots = new HashMap<>();
        for (SlotReport slot : report.slots()) {
            slots.put(slot.port(), slot);
            if (slot.status() != null) {
                orphans.remove(new Slot(info.id(), slot.port()));
            }
        }
        Heard before = supervisors.put(info.id(), new Heard(info, slots, now));
        return before == null || !before.info().equals(info) || now - before.at() > RESPONSIVE_MILLIS;
    }

    /** Takes the report of a worker whose supervisor is away. */
    void hearOrphan(String supervisorId, WorkerReport report, long now) {
        SlotReport slot = new SlotReport(report.port(), report.topologyId(), report.status(), 0, "");
        orphans.put(new Slot(supervisorId, report.port()), new Orphan(slot, now));
    }

    /** Forgets those that have been silent for too long. */
    void forgetLost(long now) {
        supervisors.keySet().removeIf(id -> isGone(id, now));
        orphans.values().removeIf(orphan -> now - orphan.at() > patience.silenceMillis());
    }

    Sighting sight(String topologyId, AssignedWorker worker, long now) {
        Orphan orphan = orphans.get(slotOf(worker));
        Heard supervisor = supervisors.get(worker.supervisorId());
        SlotReport slot = supervisor == null ? null : supervisor.slots().get(worker.port());
        if (orphan != null && (supervisor == null || orphan.at() >= supervisor.at())) {
            slot = orphan.slot();
        }
        boolean lost = isLost(slotOf(worker), now);
        // Of a slot that is lost, only a failure is worth knowing: it says why its supervisor has withdrawn it.
        boolean telling = slot != null && slot.topologyId().equals(topologyId) && (!lost || slot.status() == null);
        return new Sighting(lost, telling ? slot : null);
    }

    boolean isLost(Slot slot, long now) {
        Heard supervisor = supervisors.get(slot.supervisorId());
        if (supervisor != null && isResponsive(supervisor, now)) {
            return !supervisor.info().ports().contains(slot.port());
        }
        return !orphans.containsKey(slot) && isGone(slot.supervisorId(), now);
    }

    /**
     * Returns whether supervisors that are likely to be up have yet to report, as after an election. A plan made now
     * would crowd the first few.
     */
    boolean isIncomplete(Collection<TopologyRecord> topologies, long now) {
        if (!hearsNobody(now) && now - inTouchSince > RESPONSIVE_MILLIS) {
            return false;
        }
        Stream<String> inUse = topologies.stream()
                .flatMap(topology -> topology.workers().stream())
                .map(AssignedWorker::supervisorId)
                .filter(id -> !isGone(id, now));
        return Stream.concat(listed.keySet().stream(), inUse)
                .map(supervisors::get)
                .anyMatch(heard -> heard == null || !isResponsive(heard, now));
    }

    /** Returns the supervisors that have spoken and are not lost. */
    List<SupervisorInfo> supervisors() {
        return supervisors.values().stream().map(Heard::info).toList();
    }

    /**
     * Returns what the scheduler may use: the free ports of responsive supervisors, and the slots in use that live.
     *
     * @param withheld slots that are in use, but by nothing that the scheduler is shown
     */
    List<Node> nodes(Collection<AssignedWorker> assigned, Set<Slot> withheld, long now) {
        Map<String, Set<Integer>> ports = new TreeMap<>();
        Map<String, String> hosts = new HashMap<>();
        supervisors.forEach((id, supervisor) -> {
            if (isResponsive(supervisor, now)) {
                ports.put(id, new TreeSet<>(supervisor.info().ports()));
            }
        });
        for (AssignedWorker worker : assigned) {
            if (!isLost(slotOf(worker), now)) {
                ports.computeIfAbsent(worker.supervisorId(), id -> new TreeSet<>())
                        .add(worker.port());
                hosts.put(worker.supervisorId(), worker.host());
            }
        }
        List<Node> nodes = new ArrayList<>();
        ports.forEach((id, own) -> {
            List<Integer> offered = own.stream()
                    .filter(port -> !withheld.contains(new Slot(id, port)))
                    .toList();
            Heard heard = supervisors.get(id);
            SupervisorInfo info = heard != null ? heard.info() : listed.get(id);
            // One that is known only by its workers offers nothing new, so its capacity need only hold them.
            nodes.add(
                    info == null
                            ? new Node(
                                    id,
                                    requireNonNull(hosts.get(id)),
                                    offered,
                                    Map.of(),
                                    Float.MAX_VALUE,
                                    Float.MAX_VALUE)
                            : new Node(
                                    id,
                                    info.host(),
                                    offered,
                                    Json.parseObject(info.meta()),
                                    info.cpu(),
                                    info.memoryMb()));
        });
        return nodes;
    }

    private static boolean isResponsive(Heard supervisor, long now) {
        return now - supervisor.at() <= RESPONSIVE_MILLIS;
    }

    private boolean isGone(String supervisorId, long now) {
        Heard heard = supervisors.get(supervisorId);
        long heardAt = heard == null ? startedAt : heard.at();
        if (!listed.containsKey(supervisorId)) {
            return now - heardAt > patience.silenceMillis();
        }
        return !hearsNobody(now) && now - Math.max(heardAt, inTouchSince) > patience.listedSilenceMillis();
    }

    private boolean hearsNobody(long now) {
        return now - lastReportAt > RESPONSIVE_MILLIS;
    }
}
