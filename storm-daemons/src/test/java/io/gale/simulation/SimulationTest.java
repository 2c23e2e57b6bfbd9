package io.gale.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each {@link Scenario} from many seeds. docs/control-plane.md has the commands for more, or for one alone. */
class SimulationTest {
    private static final Long ONLY_SEED = Long.getLong("gale.simulation.seed");
    private static final int SEEDS = Integer.getInteger("gale.simulation.seeds", 20);
    private static final Integer MACHINES = Integer.getInteger("gale.simulation.supervisors");

    private static Stage stage;

    @BeforeAll
    static void setStage(@TempDir Path folder) throws IOException {
        stage = new Stage(folder, ONLY_SEED != null);
    }

    @AfterAll
    static void clearStage() {
        stage.close();
    }

    @ParameterizedTest
    @EnumSource
    void keepsEveryInvariantAndHeals(Scenario scenario) {
        (ONLY_SEED != null ? LongStream.of(ONLY_SEED) : LongStream.range(0, SEEDS))
                .forEach(seed -> run(scenario, seed));
    }

    @Test
    void aRunFollowsFromItsSeedAlone() {
        long events = run(Scenario.MAYHEM, 1).timeline.eventCount();

        assertThat(run(Scenario.MAYHEM, 1).timeline.eventCount()).isEqualTo(events);
        assertThat(run(Scenario.MAYHEM, 2).timeline.eventCount()).isNotEqualTo(events);
    }

    private static World run(Scenario scenario, long seed) {
        World world = stage.newWorld(seed);
        world.note(scenario + " from the seed " + seed);
        try {
            scenario.run(world, MACHINES != null ? MACHINES : 2 + (int) (seed % 5));
            return world;
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "%s with -Dgale.simulation.seed=%d, at %d ms: %s"
                            .formatted(scenario, seed, world.timeline.now(), e.getMessage()),
                    e);
        }
    }
}
