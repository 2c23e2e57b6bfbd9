package io.gale.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.scheduler.DefaultScheduler;
import org.junit.jupiter.api.Test;

class DefaultSchedulerTest {
    private static Sketch demo(String name, int workers) {
        return new Sketch(name, workers).ackers(workers).then("spout", 2).then("bolt", 4);
    }

    @Property(tries = 100, seed = "1")
    void whateverHappensTopologiesAreBalancedOnAllTheSlotsTheyCanHave(@ForAll long seed) throws Exception {
        Chance chance = new Chance(seed);
        try (World world = new World(DefaultScheduler.class)) {
            world.submit(chance.sketch("first"));
            for (int step = 0; step < 15; step++) {
                chance.step(world, "t" + step);
                // Slots that a rebalance gives up are handed on a round later.
                world.round();
                int used = world.sketches.stream()
                        .mapToInt(s -> world.workers(s).size())
                        .sum();
                for (Sketch sketch : world.sketches) {
                    int wanted = Math.min(sketch.workers, sketch.executors().size());
                    int workers = world.workers(sketch).size();
                    assertThat(workers).isLessThanOrEqualTo(wanted);
                    assertThat(workers == wanted || used == world.slots().size())
                            .isTrue();
                    assertThat(world.plan(sketch).status().isEmpty()).isEqualTo(workers == wanted);
                    if (workers > 0) {
                        world.assertBalanced(sketch);
                    }
                }
                world.assertStable();
            }
        }
    }

    @Property(tries = 200, seed = "2")
    void aLostWorkerIsReplacedWithoutMovingAnythingElse(@ForAll long seed) throws Exception {
        Chance chance = new Chance(seed);
        try (World world = new World(DefaultScheduler.class)) {
            for (int node = 0; node < 8; node++) {
                world.addNode(2);
            }
            Sketch sketch = world.submit(chance.sketch("t"));
            world.round();
            String victim = chance.oneOf(world.hosts(sketch).stream().sorted().toList());
            world.nodes.removeIf(node -> node.id().equals(victim));
            world.round();
            world.assertBalanced(sketch);
            assertThat(world.moved(sketch)).isEmpty();
        }
    }

    @Property(tries = 200, seed = "3")
    void aRebalanceThatChangesNothingMovesNothing(@ForAll long seed) throws Exception {
        Chance chance = new Chance(seed);
        try (World world = new World(DefaultScheduler.class)) {
            for (int nodes = chance.upTo(5); nodes > 0; nodes--) {
                chance.addNode(world);
            }
            Sketch sketch = world.submit(chance.sketch("t"));
            world.round();
            world.round(sketch);
            assertThat(world.moved(sketch)).isEmpty();
        }
    }

    @Test
    void aFirstPlacementHasAnAckerAndAShareOfEachComponentInEachWorker() throws Exception {
        try (World world = new World(DefaultScheduler.class)) {
            world.addNode(4);
            world.addNode(4);
            Sketch demo = world.submit(demo("demo", 2));
            world.round();
            Slot a = new Slot("node0", 6700);
            Slot b = new Slot("node1", 6700);
            assertThat(world.slotsOf(demo, "__acker")).containsExactly(a, b);
            assertThat(world.slotsOf(demo, "spout")).containsExactly(a, b);
            assertThat(world.slotsOf(demo, "bolt")).containsExactly(a, b, a, b);
            assertThat(world.plan(demo).heapMb()).isEmpty();
        }
    }

    @Test
    void workersSpreadOverHostsBeforeTheSupervisorsOfOneHost() throws Exception {
        try (World world = new World(DefaultScheduler.class)) {
            for (String id : List.of("a1", "a2", "b1")) {
                world.nodes.add(new Node(id, id.substring(0, 1), List.of(1, 2, 3), Map.of(), 400, 4096));
            }
            Sketch demo = world.submit(demo("demo", 4));
            world.round();
            assertThat(world.workers(demo).stream().map(Slot::supervisorId))
                    .containsExactlyInAnyOrder("a1", "a2", "b1", "b1");
        }
    }

    @Test
    void aNewSupervisorGetsWorkOnlyAtARebalanceAndThenAWholeWorker() throws Exception {
        try (World world = new World(DefaultScheduler.class)) {
            world.addNode(4);
            Sketch demo = world.submit(demo("demo", 2));
            world.round();
            world.addNode(4);
            world.assertStable();
            world.round(demo);
            assertThat(world.hosts(demo)).containsExactlyInAnyOrder("node0", "node1");
            assertThat(world.moved(demo)).hasSize(4);
        }
    }

    @Test
    void aRebalanceKeepsItsSlotsFromATopologyThatWaits() throws Exception {
        try (World world = new World(DefaultScheduler.class)) {
            world.addNode(2);
            Sketch running = world.submit(new Sketch("running", 2).then("spout", 2));
            world.round();
            Set<Slot> slots = world.workers(running);
            world.sketches.add(0, demo("older", 2));
            running.parallelism.put("spout", 4);
            world.round(running);
            assertThat(world.workers(running)).isEqualTo(slots);
        }
    }

    @Test
    void theStatusSaysWhySlotsAreLacking() throws Exception {
        try (World world = new World(DefaultScheduler.class)) {
            Sketch first = world.submit(demo("first", 3));
            Sketch second = world.submit(demo("second", 1));
            world.round();
            assertThat(world.plan(first).status()).startsWith("Not running: no supervisor is up.");
            world.addNode(2);
            world.round();
            assertThat(world.plan(first).status()).startsWith("Has 2 of 3 workers: no slot is free (2 in use).");
            assertThat(world.plan(second).status()).startsWith("Not running: no slot is free");
            world.addNode(1);
            world.round();
            assertThat(world.plan(second).status()).isEmpty();
        }
    }

    @Test
    void placesTwentyThousandExecutorsOnAThousandSupervisors() throws Exception {
        try (World world = new World(DefaultScheduler.class)) {
            for (int node = 0; node < 1000; node++) {
                world.addNode(4);
            }
            Sketch large = new Sketch("large", 1500).ackers(1500);
            for (int component = 0; component < 10; component++) {
                large.then("c" + component, 1850);
            }
            world.submit(large);
            world.round();
            world.nodes.subList(0, 10).clear();
            world.round();
            world.assertBalanced(large);
            assertThat(world.moved(large)).isEmpty();
        }
    }
}
