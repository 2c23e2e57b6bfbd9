package io.gale.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.config.ConfigException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.EvenScheduler;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.junit.jupiter.api.Test;

class UserSchedulerTest {
    private static final WorkerSlot LAST = new WorkerSlot("node0", 6703);

    private final Script script = new Script();
    private final Sketch demo = new Sketch("demo", 2).ackers(2).then("spout", 2).then("bolt", 4);

    /** What the scheduler does in its next rounds. After that it is an EvenScheduler. */
    private static final class Script {
        final Queue<BiConsumer<TopologyDetails, Cluster>> rounds = new ConcurrentLinkedQueue<>();
        final AtomicInteger prepared = new AtomicInteger();
        final AtomicInteger cleaned = new AtomicInteger();
    }

    public static final class Scripted implements IScheduler {
        private Script script;

        @Override
        public void prepare(Map<String, Object> conf, StormMetricsRegistry metrics) {
            script = (Script) conf.get("script");
            script.prepared.incrementAndGet();
        }

        @Override
        public void schedule(Topologies topologies, Cluster cluster) {
            var round = script.rounds.poll();
            if (round == null) {
                new EvenScheduler().schedule(topologies, cluster);
            } else {
                round.accept(topologies.getByName("demo"), cluster);
            }
        }

        @Override
        public Map<String, Object> config() {
            return Map.of();
        }

        @Override
        public void cleanup() {
            script.cleaned.incrementAndGet();
        }
    }

    private World world(int timeoutSecs) {
        World world = new World(Scripted.class, Map.of("script", script, Scheduling.TIMEOUT_SECS, timeoutSecs));
        world.addNode(4);
        world.submit(demo);
        return world;
    }

    private static void pinBolt(TopologyDetails topology, Cluster cluster) {
        cluster.assign(
                LAST,
                topology.getId(),
                cluster.getNeedsSchedulingComponentToExecutors(topology).get("bolt"));
    }

    @Test
    void theBuiltInSchedulersPlaceTheRestAroundAPin() throws Exception {
        for (IScheduler rest : List.of(new EvenScheduler(), new DefaultScheduler())) {
            script.rounds.add((topology, cluster) -> {
                pinBolt(topology, cluster);
                rest.schedule(cluster.getTopologies(), cluster);
            });
            try (World world = world(120)) {
                world.round();
                assertThat(world.slotsOf(demo, "bolt")).containsOnly(new Slot("node0", 6703));
                assertThat(world.slotsOf(demo, "spout")).containsOnly(new Slot("node0", 6700));
                world.assertStable();
            }
        }
        assertThat(script.cleaned).hasValue(2);
    }

    @Property(tries = 100, seed = "1")
    void theEvenSchedulerMovesExecutorsOnlyAtARebalance(@ForAll long seed) throws Exception {
        Chance chance = new Chance(seed);
        try (World world = new World(EvenScheduler.class)) {
            Sketch sketch = world.submit(chance.sketch("t"));
            world.round();
            for (int step = 0; step < 8; step++) {
                if (chance.upTo(3) == 1 && !world.nodes.isEmpty()) {
                    world.nodes.remove(chance.oneOf(world.nodes));
                } else {
                    chance.addNode(world);
                }
                world.round();
                assertThat(world.moved(sketch)).isEmpty();
                assertThat(world.isPlaced(sketch) || world.workers(sketch).equals(world.slots()))
                        .isTrue();
            }
            chance.addNode(world);
            world.round(sketch);
            world.assertBalanced(sketch);
        }
    }

    @Test
    void aRebalancedTopologyIsShownUnassigned() throws Exception {
        try (World world = world(120)) {
            world.round();
            script.rounds.add((topology, cluster) -> cluster.setStatus(
                    topology, cluster.getUnassignedExecutors(topology).size() + " wait"));
            world.round(demo);
            assertThat(world.plan(demo).status()).isEqualTo("8 wait");
        }
    }

    @Test
    void aPartialAssignmentStandsAndIsExplained() throws Exception {
        script.rounds.add(UserSchedulerTest::pinBolt);
        try (World world = world(120)) {
            world.round();
            assertThat(world.plan(demo).executors()).hasSize(4);
            assertThat(world.plan(demo).status())
                    .isEqualTo("Executors of __acker, spout wait: " + Scripted.class.getName()
                            + " chose none of the free slots (3).");
        }
    }

    @Test
    void aCopyOfTheClusterChangesNothingUntilItIsTakenOver() throws Exception {
        script.rounds.add((topology, cluster) -> {
            Cluster trial = new Cluster(cluster);
            pinBolt(topology, trial);
            assertThat(cluster.getUsedSlots()).isEmpty();
            cluster.updateFrom(trial);
            assertThat(cluster.getScheduledMemoryForNode("node0")).isEqualTo(4 * 128);
            assertThat(cluster.getAvailablePorts(cluster.getSupervisorById("node0")))
                    .containsExactly(6700, 6701, 6702);
            assertThat(topology.getUserTopolgyComponents().get("bolt").getParents())
                    .containsExactly("spout");
        });
        try (World world = world(120)) {
            world.round();
            assertThat(world.workers(demo)).containsExactly(new Slot("node0", 6703));
        }
    }

    @Test
    void requestsAreAddedUpByWorkerSupervisorAndTopology() throws Exception {
        script.rounds.add((topology, cluster) -> {
            pinBolt(topology, cluster);
            assertThat(cluster.getWorkerResources(LAST).get_cpu()).isEqualTo(4 * 10);
            assertThat(cluster.getWorkerResourcesMap().get("demo")).containsOnlyKeys(LAST);
            assertThat(cluster.getSupervisorsResourcesMap().get("node0").getAvailableMem())
                    .isEqualTo(4096 - 4 * 128);
            assertThat(cluster.getTopologyResourcesMap().get("demo").getAssignedMemOnHeap())
                    .isEqualTo(4 * 128);
            assertThat(cluster.getTopologyResourcesMap().get("demo").getRequestedMemOnHeap())
                    .isEqualTo(8 * 128);
        });
        try (World world = world(120)) {
            world.round();
            assertThat(script.rounds).isEmpty();
        }
    }

    @Test
    void aSchedulerThatThrowsOrMisassignsIsReportedAndAskedAgain() throws Exception {
        List<ExecutorDetails> stranger = List.of(new ExecutorDetails(-5, -5));
        Map<String, BiConsumer<TopologyDetails, Cluster>> faults = Map.of(
                "StackOverflowError: deep",
                (t, cluster) -> {
                    throw new StackOverflowError("deep\nand long");
                },
                "no supervisor has such a slot",
                (t, cluster) -> cluster.assign(new WorkerSlot("node0", 1), t.getId(), t.getExecutors()),
                "there is no topology other",
                (t, cluster) -> cluster.assign(new WorkerSlot("node0", 6700), "other", t.getExecutors()),
                "it has no executor [-5, -5]",
                (t, cluster) -> cluster.assign(new WorkerSlot("node0", 6700), t.getId(), stranger),
                "has a slot; free that first",
                (t, cluster) -> cluster.assign(new WorkerSlot("node0", 6700), t.getId(), t.getExecutors()),
                "demo is in it; free it first",
                (t, cluster) -> cluster.assign(LAST, t.getId(), cluster.getUnassignedExecutors(t)));
        try (World world = world(120)) {
            faults.forEach((message, fault) -> {
                script.rounds.add((topology, cluster) -> {
                    pinBolt(topology, cluster);
                    fault.accept(topology, cluster);
                });
                assertThatThrownBy(world::round)
                        .isInstanceOf(SchedulingException.class)
                        .hasMessageStartingWith("The scheduler " + Scripted.class.getName() + " failed")
                        .hasMessageEndingWith(message);
            });
            world.round();
            world.assertBalanced(demo);
            assertThat(script.prepared).hasValue(1);
        }
    }

    @Test
    void aSchedulerThatHangsAndIgnoresInterruptsIsReplaced() throws Exception {
        CompletableFuture<Void> release = new CompletableFuture<>();
        script.rounds.add((topology, cluster) -> release.join());
        try (World world = world(3)) {
            assertThatThrownBy(world::round).hasMessageContaining("did not return within 3 s");
            // On an overloaded machine a sound round may miss so short a deadline too.
            await().pollInSameThread()
                    .atMost(Duration.ofMinutes(1))
                    .ignoreException(SchedulingException.class)
                    .untilAsserted(world::round);
            world.assertBalanced(demo);
            assertThat(script.prepared).hasValueGreaterThan(1);
        } finally {
            release.complete(null);
        }
    }

    @Test
    void aSchedulerThatCannotStartIsRefusedWithTheWayOut() {
        Map.of(
                        "no.such.Scheduler",
                        "Put its jar in extlib-daemon/",
                        String.class.getName(),
                        "does not implement",
                        IScheduler.class.getName(),
                        "needs a public constructor",
                        Scripted.class.getName(),
                        "failed: java.lang.NullPointerException")
                .forEach((name, advice) -> assertThatThrownBy(() -> Scheduling.of(Map.of("storm.scheduler", name)))
                        .isInstanceOf(ConfigException.class)
                        .hasMessageContainingAll("storm.scheduler", name, advice));
    }
}
