package io.gale.scheduler;

import java.util.List;
import java.util.Random;

/** Random topologies, and the things that happen to a cluster. */
final class Chance {
    private final Random random;

    Chance(long seed) {
        random = new Random(seed);
    }

    int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    <T> T oneOf(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    Sketch sketch(String name) {
        int workers = upTo(6);
        Sketch sketch = new Sketch(name, workers).ackers(workers).with("topology.priority", upTo(3));
        for (int components = upTo(5); components > 0; components--) {
            sketch.then("c" + components, upTo(9), 32 * upTo(12), 5 * upTo(8));
        }
        return sketch;
    }

    void addNode(World world) {
        world.addNode(upTo(5), 1024 * upTo(8), 100 * upTo(6));
    }

    /** Adds or loses a node, or submits, kills or rebalances a topology, and runs a round. */
    void step(World world, String freshName) throws SchedulingException {
        switch (upTo(6)) {
            case 1 -> world.submit(sketch(freshName));
            case 2 -> {
                if (!world.nodes.isEmpty()) {
                    world.nodes.remove(oneOf(world.nodes));
                }
            }
            case 3 -> {
                if (world.sketches.size() > 1) {
                    world.sketches.remove(oneOf(world.sketches));
                }
            }
            case 4 -> {
                Sketch sketch = oneOf(world.sketches);
                sketch.workers = upTo(8);
                sketch.parallelism.put("c1", upTo(9));
                world.round(sketch);
                return;
            }
            default -> addNode(world);
        }
        world.round();
    }
}
