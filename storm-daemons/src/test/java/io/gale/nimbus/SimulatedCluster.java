package io.gale.nimbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Directive;
import io.gale.cluster.Handover;
import io.gale.cluster.Office;
import io.gale.cluster.Records;
import io.gale.cluster.Shape;
import io.gale.cluster.SlotReport;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerStatus;
import io.gale.cluster.WorkerStatus.FinishedStep;
import io.gale.config.ConfigFiles;
import io.gale.scheduler.Plan;
import io.gale.scheduler.Scheduling;
import io.gale.scheduler.SchedulingException;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/**
 * The real {@link Leader} and scheduler on a fake clock, among supervisors that are only models. They go in lockstep, so
 * that a test can script each moment. The seeded runs are in {@code io.gale.simulation}.
 */
final class SimulatedCluster {
    static final Patience PATIENCE = new Patience(60_000, 30_000, 120_000, 10_000);
    private static final StoredFile NO_FILE = StoredFile.of(new byte[0]);

    final Map<String, Machine> machines = new TreeMap<>();
    final Map<String, TopologyRecord> stored = new TreeMap<>();
    long now;
    int writes;
    Leader leader;

    private final Scheduling scheduling;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<String, Assignment> epochs = new HashMap<>();
    private Round round;
    private Map<String, Plan> plans;

    /** A supervisor whose workers do at once whatever it last heard. */
    static final class Machine {
        final SupervisorInfo info;
        boolean up = true;
        boolean drains = true;
        boolean passesOn = true;
        boolean launches = true;
        List<Directive> directives = List.of();

        Machine(String id, int slots) {
            info = new SupervisorInfo(
                    id, id, IntStream.rangeClosed(1, slots).boxed().toList(), "{}", 400, 4096, 0, "");
        }

        SupervisorReport report() {
            List<SlotReport> slots = new ArrayList<>();
            for (Directive directive : directives) {
                TopologyRecord topology = directive.topology();
                FinishedStep finished = topology.moving()
                        .filter(move -> drains || move.step() != Handover.Step.PAUSE)
                        .filter(move -> passesOn || move.step() != Handover.Step.RESUME)
                        .map(move -> new FinishedStep(move.to().epoch(), move.step(), directive.poll()))
                        .orElse(null);
                topology.workers().stream()
                        .filter(worker -> worker.supervisorId().equals(info.id()))
                        .forEach(worker -> slots.add(
                                launches
                                        ? new SlotReport(
                                                worker.port(), topology.id(), new WorkerStatus(0, 7, finished), 0, "")
                                        : new SlotReport(worker.port(), topology.id(), null, 3, "No JVM.")));
            }
            return new SupervisorReport(info, slots, List.of(), List.of());
        }
    }

    interface Act {
        void on(Leader leader) throws IOException, TException;
    }

    SimulatedCluster(Scheduling scheduling) {
        this.scheduling = scheduling;
        elect();
    }

    Machine addMachine(String id, int slots) {
        return machines.computeIfAbsent(id, unused -> new Machine(id, slots));
    }

    /** Replaces the leader with one that knows only what is stored. */
    void elect() {
        round = null;
        try {
            leader = new Leader(
                    new Store(),
                    PATIENCE,
                    new Clocks(() -> now, () -> now),
                    submission -> Optional.ofNullable(definitions.get(submission.id())));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** Tells the leader that every machine has a ZooKeeper session. */
    void listMachines() {
        leader.supervisorsListed(
                machines.values().stream().map(machine -> machine.info).toList());
    }

    void act(Act act) {
        try {
            act.on(leader);
        } catch (IOException e) {
            throw new AssertionError(e);
        } catch (TException refused) {
            assertThat(refused).isInstanceOf(NotAliveException.class);
        }
    }

    void submit(String id, int workers, int boltTasks) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", () -> "x");
        builder.setBolt("bolt", tuple -> {}, boltTasks).shuffleGrouping("spout");
        StormTopology topology = builder.createTopology();
        Map<String, Object> conf = Utils.merge(ConfigFiles.defaults(), Map.of(Config.TOPOLOGY_WORKERS, workers));
        definitions.put(id, new Definition(topology, conf));
        Submission submission = new Submission(
                id, id, "me", now, TaskLayout.of(topology, conf).taskCounts(), NO_FILE, NO_FILE, List.of());
        Shape shape = new Shape(workers, TaskLayout.executorCounts(topology, conf), "{}", Map.of());
        act(leader -> leader.store(TopologyRecord.submitted(submission, shape, true)));
    }

    Definition definition(String id) {
        return definitions.get(id);
    }

    void loseJar(String id) {
        definitions.remove(id);
    }

    void rebalance(String id, int workers, int boltExecutors) {
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_workers(workers);
        options.set_wait_secs(5);
        options.put_to_num_executors("bolt", boltExecutors);
        act(leader -> leader.store(Commands.rebalance(stored.get(id), definitions.get(id), options)));
    }

    void kill(String id, int waitSecs) {
        act(leader -> leader.store(Commands.kill(stored.get(id), waitSecs, now)));
    }

    /** Half a second: supervisors hear, the scheduler answers and supervisors report. */
    void step() {
        now += 500;
        for (Machine machine : machines.values()) {
            if (machine.up) {
                machine.directives = leader.board().current(machine.info.id()).directives();
            }
        }
        act(Leader::tick);
        if (round != null) {
            Round answered = round;
            round = null;
            act(leader -> leader.finishRound(answered, plans));
        }
        for (Machine machine : machines.values()) {
            if (machine.up) {
                act(leader -> leader.hear(machine.report()));
            }
        }
        leader.beginRound().ifPresent(this::plan);
    }

    void run(int seconds) {
        for (int i = 0; i < seconds * 2; i++) {
            step();
        }
    }

    void runUntil(String id, Handover.Step step) {
        for (int i = 0;
                i < 1_000
                        && stored.get(id)
                                .moving()
                                .filter(move -> move.step() == step)
                                .isEmpty();
                i++) {
            step();
        }
        assertThat(stored.get(id).handover().step()).isEqualTo(step);
    }

    static List<TaskRange> executorsOf(TopologyRecord topology) {
        return TaskLayout.of(topology.submission().taskCounts())
                .executors(topology.shape().executorCounts());
    }

    private void plan(Round asked) {
        round = asked;
        try {
            plans = scheduling.plan(asked.nodes(), asked.demands());
        } catch (SchedulingException e) {
            throw new AssertionError("The scheduler refused the question", e);
        }
    }

    private void check(TopologyRecord before, TopologyRecord after) {
        assertThat(stored.values().stream()
                        .flatMap(topology -> topology.workers().stream())
                        .map(Roster::slotOf))
                .as("no slot is held twice")
                .doesNotHaveDuplicates();
        assertThat(after.assignment().workers().stream().flatMap(worker -> worker.executors().stream()))
                .as("each placed executor is of the shape in force, and placed once")
                .doesNotHaveDuplicates()
                .isSubsetOf(executorsOf(after));
        for (Assignment assignment :
                List.of(after.assignment(), after.moving().map(Handover::to).orElse(after.assignment()))) {
            assertThat(epochs.computeIfAbsent(after.id() + "/" + assignment.epoch(), unused -> assignment))
                    .as("an epoch stands for one assignment")
                    .isEqualTo(assignment);
        }
        if (before == null) {
            return;
        }
        assertThat(after.revision()).as("revisions grow").isGreaterThan(before.revision());
        assertThat(after.assignment().epoch())
                .as("epochs never go back")
                .isGreaterThanOrEqualTo(before.assignment().epoch());
        if (before.moving().filter(move -> move.step() == Handover.Step.PAUSE).isEmpty()) {
            Map<TaskRange, AssignedWorker> places = after.assignment().byExecutor();
            before.assignment().byExecutor().forEach((executor, worker) -> {
                AssignedWorker place = places.get(executor);
                if (place != null && !place.address().equals(worker.address())) {
                    assertThat(leader.sight(before, worker).lost())
                            .as("a living executor moves only after a pause")
                            .isTrue();
                }
            });
        }
    }

    private final class Store implements Office {
        @Override
        public Map<String, String> readAll(Shelf shelf) {
            return shelf != Shelf.TOPOLOGIES
                    ? Map.of()
                    : stored.values().stream().collect(Collectors.toMap(TopologyRecord::id, Records::write));
        }

        @Override
        public void put(Shelf shelf, String key, String record) throws IOException {
            TopologyRecord after = Records.read(record, TopologyRecord.class);
            writes++;
            check(stored.put(key, after), after);
        }

        @Override
        public void delete(Shelf shelf, String key) {
            writes++;
            stored.remove(key);
        }

        @Override
        public void resign() {
            elect();
        }
    }
}
