package io.gale.simulation;

import static io.gale.simulation.Invariant.AN_EPOCH_IS_ONE_ASSIGNMENT;
import static io.gale.simulation.Invariant.A_PAUSE_IS_UNDER_A_SECOND;
import static io.gale.simulation.Invariant.EPOCHS_ONLY_GROW;
import static io.gale.simulation.Invariant.NO_ACKNOWLEDGED_SUBMIT_IS_LOST;
import static io.gale.simulation.Invariant.NO_EXECUTOR_PLACED_TWICE;
import static io.gale.simulation.Invariant.NO_KILL_IS_UNDONE;
import static io.gale.simulation.Invariant.NO_REBALANCE_IS_DROPPED;
import static io.gale.simulation.Invariant.NO_RESUME_BEFORE_ALL_HAVE_SWITCHED;
import static io.gale.simulation.Invariant.NO_SLOT_HELD_TWICE;
import static io.gale.simulation.Invariant.NO_SWITCH_BEFORE_THE_DRAIN;
import static io.gale.simulation.Invariant.NO_WORKER_FAILS_BY_ITSELF;
import static io.gale.simulation.Invariant.NO_WRITE_IS_OVERWRITTEN_UNSEEN;
import static io.gale.simulation.Invariant.ONLY_THE_SILENT_LOSE_WORK_WITHOUT_A_HANDOVER;
import static io.gale.simulation.Invariant.PLACED_EXECUTORS_ARE_OF_THE_SHAPE;
import static io.gale.simulation.Invariant.WORKERS_HEAR_ONLY_WHAT_IS_STORED;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Directive;
import io.gale.cluster.ErrorReport;
import io.gale.cluster.Handover;
import io.gale.cluster.Handover.Step;
import io.gale.cluster.Records;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.TopologyRecord;
import io.gale.scheduler.Slot;
import io.gale.supervisor.SimulatedMachine;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import io.gale.worker.SimulatedEngine;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Sees every write and message, and checks the {@link Invariant}s that must hold at every step. */
public final class Auditor {
    /** The default of {@code nimbus.task.timeout.secs}. */
    private static final long SILENCE_MILLIS = 30_000;

    final SortedMap<String, TopologyRecord> records = new TreeMap<>();

    /** Whether the run is without faults, so that every handover must be lossless and quick. */
    boolean calm;

    /** Told of each step that a handover takes. */
    Consumer<TopologyRecord> onStep = topology -> {};

    private final World world;
    private final Map<Slot, String> holders = new HashMap<>();
    private final Map<String, Assignment> epochs = new HashMap<>();
    private final Map<String, Long> revisions = new HashMap<>();
    private final Set<String> killsAsked = new HashSet<>();
    private final Map<Slot, Long> heardAt = new HashMap<>();

    /** When a supervisor last said that another program had the port. */
    private final Map<Slot, Long> withdrawnAt = new HashMap<>();

    Auditor(World world) {
        this.world = world;
    }

    static List<TaskRange> executorsOf(TopologyRecord topology) {
        return TaskLayout.of(topology.submission().taskCounts())
                .executors(topology.shape().executorCounts());
    }

    public void acknowledged(String id) {
        NO_ACKNOWLEDGED_SUBMIT_IS_LOST.check(records.containsKey(id), id);
    }

    public void killAsked(String id) {
        killsAsked.add(id);
    }

    public void heard(SupervisorInfo supervisor) {
        for (int port : SimulatedMachine.PORTS) {
            Map<Slot, Long> times = supervisor.ports().contains(port) ? heardAt : withdrawnAt;
            times.put(new Slot(supervisor.id(), port), world.timeline.now());
        }
    }

    public void heardOrphan(String supervisorId, int port) {
        heardAt.put(new Slot(supervisorId, port), world.timeline.now());
    }

    public void directed(Directive directive) {
        TopologyRecord told = directive.topology();
        WORKERS_HEAR_ONLY_WHAT_IS_STORED.check(told.revision() <= revisions.getOrDefault(told.id(), 0L), told);
    }

    public void failed(ErrorReport error) {
        boolean unprovoked = calm;
        world.timeline.after(0, () -> NO_WORKER_FAILS_BY_ITSELF.check(!unprovoked, error));
    }

    public void removed(String id) {
        NO_ACKNOWLEDGED_SUBMIT_IS_LOST.check(killsAsked.contains(id), id);
        records.remove(id);
        holders.values().removeIf(id::equals);
        world.note("removed " + id);
    }

    public void stored(String text) throws IOException {
        TopologyRecord after = Records.read(text, TopologyRecord.class);
        TopologyRecord before = records.put(after.id(), after);
        world.note("stored " + after.id() + ", revision " + after.revision());
        Long previous = revisions.put(after.id(), after.revision());
        NO_WRITE_IS_OVERWRITTEN_UNSEEN.check(after.revision() == (previous == null ? 1 : previous + 1), after);
        NO_KILL_IS_UNDONE.check(before == null ? previous == null : after.isKilled() || !before.isKilled(), after);
        checkPlaces(after);
        if (before != null) {
            checkChange(before, after);
        }
    }

    private void checkPlaces(TopologyRecord topology) {
        String id = topology.id();
        holders.values().removeIf(id::equals);
        for (AssignedWorker worker : topology.workers()) {
            String other = holders.put(slotOf(worker), id);
            NO_SLOT_HELD_TWICE.check(other == null, worker, id, other);
        }
        checkAssignment(id, topology.assignment());
        topology.moving().ifPresent(handover -> checkAssignment(id, handover.to()));
        PLACED_EXECUTORS_ARE_OF_THE_SHAPE.check(
                Set.copyOf(executorsOf(topology))
                        .containsAll(topology.assignment().byExecutor().keySet()),
                topology);
    }

    private void checkAssignment(String id, Assignment assignment) {
        Set<TaskRange> placed = new HashSet<>();
        assignment.workers().stream()
                .flatMap(worker -> worker.executors().stream())
                .forEach(executor -> NO_EXECUTOR_PLACED_TWICE.check(placed.add(executor), id, executor));
        Assignment first = epochs.computeIfAbsent(id + "/" + assignment.epoch(), unused -> assignment);
        AN_EPOCH_IS_ONE_ASSIGNMENT.check(first.equals(assignment), id, first, assignment);
    }

    private void checkChange(TopologyRecord before, TopologyRecord after) {
        EPOCHS_ONLY_GROW.check(after.assignment().epoch() >= before.assignment().epoch(), before, after);
        if (before.rebalance() != null && after.rebalance() == null && !after.isKilled()) {
            boolean couldNotStart = after.handover().notes().stream().anyMatch(note -> note.contains("did not start"));
            NO_REBALANCE_IS_DROPPED.check(
                    couldNotStart || after.shape().equals(before.rebalance().shape()), before, after);
        }
        boolean switches = isAt(before, Step.PAUSE) && isAt(after, Step.SWITCH);
        if (!switches) {
            Map<TaskRange, AssignedWorker> places = after.assignment().byExecutor();
            before.assignment().byExecutor().forEach((executor, worker) -> {
                AssignedWorker place = places.get(executor);
                boolean stays = place != null && slotOf(place).equals(slotOf(worker));
                ONLY_THE_SILENT_LOSE_WORK_WITHOUT_A_HANDOVER.check(stays || isGivenUp(worker), before.id(), worker);
            });
        }
        if (calm && switches) {
            NO_SWITCH_BEFORE_THE_DRAIN.check(
                    all(after, engine -> engine.status().quiet()), after);
        }
        if (calm && isAt(before, Step.SWITCH) && isAt(after, Step.RESUME)) {
            long epoch = after.assignment().epoch();
            NO_RESUME_BEFORE_ALL_HAVE_SWITCHED.check(
                    all(after, engine -> engine.status().epoch() == epoch), after);
            A_PAUSE_IS_UNDER_A_SECOND.check(after.handover().pauseMillis() < 1_000, after);
        }
        if (after.moving().isPresent() && !isAt(before, after.handover().step())) {
            onStep.accept(after);
        }
    }

    private boolean isGivenUp(AssignedWorker worker) {
        long heard = heardAt.getOrDefault(slotOf(worker), 0L);
        return world.timeline.now() - heard > SILENCE_MILLIS || withdrawnAt.getOrDefault(slotOf(worker), -1L) >= heard;
    }

    private boolean all(TopologyRecord topology, Predicate<SimulatedEngine> test) {
        Set<Slot> slots = new HashSet<>();
        topology.workers().forEach(worker -> slots.add(slotOf(worker)));
        return world.workers().stream()
                .filter(worker -> slots.contains(
                        new Slot(worker.launch().supervisorId(), worker.launch().port())))
                .allMatch(worker -> worker.engine().filter(test).isPresent());
    }

    private static boolean isAt(TopologyRecord topology, Step step) {
        return topology.moving().map(Handover::step).orElse(null) == step;
    }

    private static Slot slotOf(AssignedWorker worker) {
        return new Slot(worker.supervisorId(), worker.port());
    }
}
