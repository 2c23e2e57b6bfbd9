package io.gale.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.ConfigException;
import java.util.Collections;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.scheduler.IsolationScheduler;
import org.junit.jupiter.api.Test;

class IsolationSchedulerTest {
    private static World isolating(Map<String, ?> hosts) {
        return new World(IsolationScheduler.class, Map.of("isolation.scheduler.machines", hosts));
    }

    @Property(tries = 100, seed = "1")
    void whateverHappensIsolatedTopologiesShareNoHost(@ForAll long seed) throws Exception {
        Chance chance = new Chance(seed);
        Map<String, Integer> hosts = Map.of("first", 2, "t3", 1, "t4", 3, "t7", 2, "t8", 1);
        try (World world = isolating(hosts)) {
            world.submit(chance.sketch("first"));
            for (int step = 0; step < 15; step++) {
                chance.step(world, "t" + step);
                for (Sketch sketch : world.sketches) {
                    if (hosts.containsKey(sketch.name)) {
                        assertThat(world.hosts(sketch)).hasSizeLessThanOrEqualTo(hosts.get(sketch.name));
                        assertThat(world.sketches)
                                .filteredOn(other -> !Collections.disjoint(world.hosts(sketch), world.hosts(other)))
                                .isSubsetOf(sketch);
                    }
                    if (world.workers(sketch).isEmpty()) {
                        assertThat(world.plan(sketch).status()).isNotEmpty();
                    } else {
                        world.assertBalanced(sketch);
                    }
                }
                world.round();
                world.assertStable();
            }
        }
    }

    @Test
    void takesIdleHostsFirstAndEvictsOnlyFromTheRest() throws Exception {
        try (World world = isolating(Map.of("vip", 2))) {
            for (int node = 0; node < 3; node++) {
                world.addNode(4);
            }
            Sketch common = world.submit(new Sketch("common", 2).then("spout", 4));
            world.round();
            Sketch vip = world.submit(new Sketch("vip", 4).then("spout", 8));
            world.round();
            assertThat(world.workers(vip).stream().map(Slot::supervisorId))
                    .containsExactlyInAnyOrder("node0", "node0", "node2", "node2");
            assertThat(world.workers(common)).hasSize(2);
            assertThat(world.moved(common)).hasSize(2);
        }
    }

    @Test
    void runsOnTheHostsThereAreAndSaysWhatIsMissing() throws Exception {
        try (World world = isolating(Map.of("vip", 2))) {
            world.addNode(4);
            Sketch vip = world.submit(new Sketch("vip", 2).then("spout", 4));
            Sketch common = world.submit(new Sketch("common", 1).then("spout", 1));
            world.round();
            assertThat(world.isPlaced(vip)).isTrue();
            assertThat(world.plan(vip).status()).startsWith("Has 1 of the 2 hosts");
            assertThat(world.plan(common).status()).contains("the hosts that are not isolated have no free slot");
            world.addNode(4);
            world.round();
            assertThat(world.hosts(vip)).hasSize(2);
            assertThat(world.moved(vip)).hasSize(2);
            assertThat(world.plan(vip).status()).isEmpty();
        }
    }

    @Test
    void refusesACountThatIsNoNumberOfHosts() {
        assertThatThrownBy(() -> isolating(Map.of("vip", "many")))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("isolation.scheduler.machines must give vip 1 or more hosts, but has many");
    }
}
