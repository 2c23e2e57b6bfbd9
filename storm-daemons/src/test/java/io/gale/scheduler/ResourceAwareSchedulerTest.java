package io.gale.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.text.Json;
import io.gale.topology.Components;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.junit.jupiter.api.Test;

class ResourceAwareSchedulerTest {
    private static final String HEAP = "topology.component.resources.onheap.memory.mb";
    private static final String CPU = "topology.component.cpu.pcore.percent";

    @Property(tries = 100, seed = "1")
    void whateverHappensNoCapacityIsExceeded(@ForAll long seed) throws Exception {
        Chance chance = new Chance(seed);
        try (World world = new World(ResourceAwareScheduler.class)) {
            world.submit(chance.sketch("first"));
            for (int step = 0; step < 15; step++) {
                chance.step(world, "t" + step);
                assertWithinCapacity(world);
                for (Sketch sketch : world.sketches) {
                    assertThat(world.plan(sketch).status().isEmpty()).isEqualTo(world.isPlaced(sketch));
                }
                world.round();
                world.assertStable();
            }
        }
    }

    @Property(tries = 100, seed = "2")
    void withRoomToSpareNeitherALossNorARebalanceMovesALivingExecutor(@ForAll long seed) throws Exception {
        Chance chance = new Chance(seed);
        try (World world = new World(ResourceAwareScheduler.class)) {
            for (int node = 0; node < 20; node++) {
                world.addNode(4);
            }
            Sketch sketch = world.submit(chance.sketch("t"));
            world.round();
            world.nodes.remove(0);
            world.round();
            assertThat(world.moved(sketch)).isEmpty();
            sketch.parallelism.put("c1", chance.upTo(9));
            world.round(sketch);
            assertThat(world.moved(sketch)).isEmpty();
            assertThat(world.isPlaced(sketch)).isTrue();
        }
    }

    private static void assertWithinCapacity(World world) {
        Map<String, Double> memory = new HashMap<>();
        Map<String, Double> cpu = new HashMap<>();
        for (Sketch sketch : world.sketches) {
            Map<Slot, Integer> heaps = new HashMap<>();
            var components = sketch.executors();
            world.plan(sketch).executors().forEach((executor, slot) -> {
                double heap = request(sketch, components.get(executor), HEAP, 128);
                heaps.merge(slot, (int) heap, Integer::sum);
                memory.merge(slot.supervisorId(), heap, Double::sum);
                cpu.merge(slot.supervisorId(), request(sketch, components.get(executor), CPU, 10), Double::sum);
            });
            assertThat(world.plan(sketch).heapMb()).isEqualTo(heaps);
            assertThat(heaps.values()).allMatch(heap -> heap <= 768);
        }
        for (Node node : world.nodes) {
            assertThat(memory.getOrDefault(node.id(), 0.0)).isLessThanOrEqualTo(node.memoryMb());
            assertThat(cpu.getOrDefault(node.id(), 0.0)).isLessThanOrEqualTo(node.cpu());
        }
    }

    private static double request(Sketch sketch, String component, String key, double ofAnAcker) {
        var common = Components.of(sketch.topology).get(component);
        return common == null
                ? ofAnAcker
                : ((Number) Json.parseObject(common.get_json_conf()).get(key)).doubleValue();
    }

    @Test
    void eachWorkerHoldsASliceOfThePipelineOnAsFewNodesAsPossible() throws Exception {
        try (World world = new World(ResourceAwareScheduler.class)) {
            world.addNode(4);
            world.addNode(4);
            Sketch sketch = world.submit(new Sketch("t", 1)
                    .then("spout", 3, 256, 10)
                    .then("map", 6, 128, 10)
                    .then("sink", 3, 256, 10));
            world.round();
            assertThat(world.hosts(sketch)).hasSize(1);
            assertThat(world.workers(sketch)).hasSize(3);
            for (String component : sketch.parallelism.keySet()) {
                assertThat(Set.copyOf(world.slotsOf(sketch, component))).isEqualTo(world.workers(sketch));
            }
        }
    }

    @Test
    void aRunningWorkerIsNeverGivenMoreThanItsHeap() throws Exception {
        try (World world = new World(ResourceAwareScheduler.class)) {
            world.addNode(4);
            Sketch sketch = world.submit(new Sketch("t", 1).then("s", 2));
            world.round();
            sketch.parallelism.put("s", 3);
            world.round(sketch);
            assertThat(world.plan(sketch).heapMb()).isEqualTo(Map.of(new Slot("node0", 6701), 384));
            sketch.with(HEAP, 300);
            world.round(sketch);
            assertThat(world.plan(sketch).heapMb())
                    .isEqualTo(Map.of(new Slot("node0", 6701), 300, new Slot("node0", 6700), 600));
        }
    }

    @Test
    void aTightFitIsFoundByPackingTheLargestFirst() throws Exception {
        try (World world = new World(ResourceAwareScheduler.class)) {
            world.addNode(1, 4096, 100);
            world.addNode(1, 4096, 100);
            Sketch sketch = world.submit(
                    new Sketch("t", 1).then("a", 1, 1, 30).then("b", 1, 1, 30).then("c", 2, 1, 70));
            world.round();
            assertThat(world.isPlaced(sketch)).isTrue();
        }
    }

    @Test
    void evictsOnlyLowerPrioritiesAndOnlyWhenThatHelps() throws Exception {
        try (World world = new World(ResourceAwareScheduler.class)) {
            world.addNode(4, 4096, 100);
            Sketch small =
                    world.submit(new Sketch("small", 1).then("s", 1, 64, 10).with("topology.priority", 25));
            Sketch large =
                    world.submit(new Sketch("large", 1).then("s", 1, 64, 80).with("topology.priority", 20));
            world.round();
            Sketch equal =
                    world.submit(new Sketch("equal", 1).then("s", 1, 64, 50).with("topology.priority", 20));
            Sketch hopeless =
                    world.submit(new Sketch("hopeless", 1).then("s", 3, 64, 50).with("topology.priority", 0));
            world.round();
            assertThat(world.sketches).filteredOn(world::isPlaced).containsExactly(small, large);
            assertThat(world.workers(hopeless)).isEmpty();
            assertThat(world.plan(equal).status())
                    .startsWith("Not running: 64 MB and 50% CPU do not fit in the free slots (2)");

            Sketch urgent =
                    world.submit(new Sketch("urgent", 1).then("s", 1, 64, 90).with("topology.priority", 1));
            world.round();
            assertThat(world.sketches).filteredOn(world::isPlaced).containsExactly(small, urgent);
            assertThat(world.moved(small)).isEmpty();
        }
    }

    @Test
    void aSharedRegionCountsOnce() throws Exception {
        try (World world = new World(ResourceAwareScheduler.class)) {
            world.addNode(1, 1000, 400);
            Sketch sketch = world.submit(new Sketch("t", 1).then("s", 4, 50, 10));
            SharedMemory cache = new SharedMemory("cache");
            cache.set_on_heap(300);
            cache.set_off_heap_node(500);
            sketch.topology.put_to_shared_memory("cache", cache);
            sketch.topology.put_to_component_to_shared_memory("s", Set.of("cache"));
            Sketch next = world.submit(new Sketch("next", 1).then("s", 1, 1, 1));
            world.round();
            assertThat(world.plan(sketch).heapMb()).containsExactly(Map.entry(new Slot("node0", 6700), 500));
            assertThat(world.isPlaced(next)).isFalse();
        }
    }

    @Test
    void aTopologyThatCanNeverFitSaysWhyAndHoldsUpNoOther() throws Exception {
        try (World world = new World(ResourceAwareScheduler.class)) {
            world.addNode(4);
            Sketch heap = world.submit(new Sketch("heap", 1).then("s", 1, 1000, 10));
            Sketch cpu = world.submit(new Sketch("cpu", 1).then("s", 1, 64, 800));
            Sketch typo = world.submit(new Sketch("typo", 1).then("s", 1, Map.of(CPU, "lots")));
            Sketch fine = world.submit(new Sketch("fine", 1).then("s", 1));
            world.round();
            assertThat(world.plan(heap).status()).contains("needs 1000 MB of heap", "topology.worker.max.heap.size.mb");
            assertThat(world.plan(cpu).status()).contains("800% CPU, which is more than any supervisor has");
            assertThat(world.plan(typo).status()).contains(CPU);
            assertThat(world.sketches).filteredOn(world::isPlaced).containsExactly(fine);
        }
    }
}
