package io.gale.scheduler;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Plays Nimbus: feeds each round's plans into the next, and checks the rules that every scheduler must keep. */
final class World implements AutoCloseable {
    final List<Node> nodes = new ArrayList<>();
    final List<Sketch> sketches = new ArrayList<>();
    private final Scheduling scheduling;
    private Map<String, Plan> plans = Map.of();
    private Map<String, Plan> before = Map.of();
    private int nodesAdded;

    World(Class<?> scheduler) {
        this(scheduler, Map.of());
    }

    World(Class<?> scheduler, Map<String, Object> settings) {
        Map<String, Object> conf = new HashMap<>(settings);
        conf.put(Scheduling.SCHEDULER, scheduler.getName());
        conf.putIfAbsent(Scheduling.TIMEOUT_SECS, 120);
        scheduling = Scheduling.of(conf);
    }

    /** Adds a supervisor on a host of the same name. */
    Node addNode(int slots) {
        return addNode(slots, 4096, 400);
    }

    Node addNode(int slots, double memoryMb, double cpu) {
        String id = "node" + nodesAdded++;
        Node node = new Node(id, id, IntStream.range(6700, 6700 + slots).boxed().toList(), Map.of(), cpu, memoryMb);
        nodes.add(node);
        return node;
    }

    Sketch submit(Sketch sketch) {
        sketches.add(sketch);
        return sketch;
    }

    /** Runs a round in which the given topologies are rebalanced. */
    void round(Sketch... rebalanced) throws SchedulingException {
        Set<Slot> offered = slots();
        List<Demand> demands = new ArrayList<>();
        for (Sketch sketch : sketches) {
            demands.add(new Demand(
                    sketch.name,
                    sketch.name,
                    "owner",
                    demands.size(),
                    sketch.conf,
                    sketch.topology,
                    sketch.workers,
                    sketch.executors(),
                    plans.containsKey(sketch.name) ? plan(sketch).executors() : Map.of(),
                    plans.containsKey(sketch.name) ? plan(sketch).heapMb() : Map.of(),
                    List.of(rebalanced).contains(sketch)));
        }
        Map<String, Plan> next = scheduling.plan(nodes, demands);
        before = plans;
        plans = next;
        Set<Slot> free = new HashSet<>(offered);
        for (Sketch sketch : sketches) {
            assertThat(sketch.executors()
                            .keySet()
                            .containsAll(plan(sketch).executors().keySet()))
                    .isTrue();
            workers(sketch)
                    .forEach(slot -> assertThat(free.remove(slot))
                            .as("%s exists and is used once", slot)
                            .isTrue());
        }
    }

    void assertStable() throws SchedulingException {
        round();
        sketches.forEach(sketch -> assertThat(plan(sketch).executors())
                .isEqualTo(before.get(sketch.name).executors()));
    }

    Set<Slot> slots() {
        return nodes.stream()
                .flatMap(node -> node.ports().stream().map(port -> new Slot(node.id(), port)))
                .collect(toSet());
    }

    Plan plan(Sketch sketch) {
        return plans.get(sketch.name);
    }

    boolean isPlaced(Sketch sketch) {
        return plan(sketch).executors().keySet().equals(sketch.executors().keySet());
    }

    Set<Slot> workers(Sketch sketch) {
        return new HashSet<>(plan(sketch).executors().values());
    }

    Set<String> hosts(Sketch sketch) {
        return workers(sketch).stream().map(Slot::supervisorId).collect(toSet());
    }

    /** The slot of each of the component's executors. */
    List<Slot> slotsOf(Sketch sketch, String component) {
        return sketch.executors().entrySet().stream()
                .filter(executor -> executor.getValue().equals(component))
                .map(executor -> plan(sketch).executors().get(executor.getKey()))
                .toList();
    }

    /** The executors that the last round took out of a living worker. */
    List<TaskRange> moved(Sketch sketch) {
        Set<Slot> living = slots();
        Set<TaskRange> existing = sketch.executors().keySet();
        return before.get(sketch.name).executors().entrySet().stream()
                .filter(old -> living.contains(old.getValue()) && existing.contains(old.getKey()))
                .filter(old -> !old.getValue().equals(plan(sketch).executors().get(old.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** All executors have a slot, and the workers differ by at most one, in total and in each component. */
    void assertBalanced(Sketch sketch) {
        assertThat(isPlaced(sketch)).as("%s is placed", sketch).isTrue();
        assertEven(workers(sketch), List.copyOf(plan(sketch).executors().values()));
        sketch.parallelism.keySet().forEach(component -> assertEven(workers(sketch), slotsOf(sketch, component)));
    }

    private static void assertEven(Set<Slot> workers, List<Slot> executors) {
        Map<Slot, Long> counts = executors.stream().collect(groupingBy(slot -> slot, counting()));
        var spread = workers.stream()
                .mapToLong(slot -> counts.getOrDefault(slot, 0L))
                .summaryStatistics();
        assertThat(spread.getMax() - spread.getMin())
                .as("the spread of %s", counts)
                .isLessThanOrEqualTo(1);
    }

    @Override
    public void close() {
        scheduling.close();
    }
}
