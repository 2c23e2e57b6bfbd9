package io.gale.stats;

import static io.gale.generated.StatisticsWindow.ALL_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.formats.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The totals of former workers, as another release has left them in Nimbus's folder. */
class ArchiveTest {
    /** The name that follows from {@link Rig#ID}. */
    private static final String FILE = "2cf425a1-61fc-35b9-8b5b-5aaac3ebb363";

    @TempDir
    Path folder;

    @Test
    void earlierTotalsAreAddedTo() throws Exception {
        for (byte[] stored : Fixtures.bytes("statistics", "totals", () -> {
            Rig earlier = new Rig(folder);
            runWorker(earlier, 5).stop();
            earlier.runSeconds(1);
            return Files.readAllBytes(folder.resolve(FILE));
        })) {
            Files.write(folder.resolve(FILE), stored);
            Rig rig = new Rig(folder);

            runWorker(rig, 2);

            assertThat(rig.executed(ALL_TIME)).isEqualTo(700);
        }
    }

    @Test
    void totalsOfALaterFormatAreNeitherOverwrittenNorRemoved() throws Exception {
        byte[] later = {2, 7, 7};
        Path file = Files.write(folder.resolve(FILE), later);
        Rig rig = new Rig(folder);

        runWorker(rig, 5).stop();
        runWorker(rig, 2);
        assertThat(rig.executed(ALL_TIME)).isEqualTo(700);
        rig.nimbus.retain(Map.of());

        assertThat(file).hasBinaryContent(later);
    }

    private static Rig.Worker runWorker(Rig rig, int seconds) {
        Rig.Worker worker = rig.startWorker(1);
        worker.start("bolt", 1, 1);
        rig.runSeconds(seconds);
        return worker;
    }
}
