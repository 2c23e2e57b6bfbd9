package io.gale.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.Directive;
import io.gale.cluster.Records;
import io.gale.cluster.Shape;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.TopologyRecord;
import io.gale.config.ConfigFiles;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How long a restarted supervisor lets a worker that it has adopted be silent. */
class AdoptionTest {
    private static final int PORT = 6700;
    private static final String ID = "t-1-1";

    @TempDir
    Path folder;

    private long nowMillis;
    private boolean killed;

    @Test
    void theTopologysOwnTimeoutHoldsBeforeAnyoneHasSpoken() throws IOException {
        assertThat(secondsUntilKilled(adopt("{\"topology.worker.timeout.secs\": 200}")))
                .isEqualTo(201);
    }

    @Test
    void itStillHoldsOnceNimbusHasSpoken() throws IOException {
        SlotKeeper slot = adopt("{\"topology.worker.timeout.secs\": 200}");
        slot.want(directive("{}"));

        assertThat(secondsUntilKilled(slot)).isEqualTo(201);
    }

    @Test
    void aRebalanceCanChangeIt() throws IOException {
        SlotKeeper slot = adopt("{\"topology.worker.timeout.secs\": 200}");
        slot.want(directive("{\"topology.worker.timeout.secs\": 300}"));

        assertThat(secondsUntilKilled(slot)).isEqualTo(301);
    }

    @Test
    void theSupervisorsHoldsForATopologyWithoutOne() throws IOException {
        assertThat(secondsUntilKilled(adopt("{}"))).isEqualTo(31);
    }

    @Test
    void aWorkerWhoseSettingsAreTornIsAdoptedAllTheSame() throws IOException {
        assertThat(secondsUntilKilled(adopt("{\"topology.wor"))).isEqualTo(31);
    }

    private SlotKeeper adopt(String topologyConf) throws IOException {
        Files.writeString(folder.resolve(WorkerLaunch.CONF_FILE), topologyConf);
        Files.createDirectories(SupervisorFolder.workerFolder(folder, PORT));
        Files.writeString(
                SupervisorFolder.launchFile(folder, PORT),
                Records.write(new WorkerLaunch(ID, "s", "host", "127.0.0.1", PORT, folder.toString(), "", "{}")));
        SlotKeeper slot = new SlotKeeper(
                PORT,
                new SlotKeeper.Site(
                        new SupervisorInfo("s", "host", List.of(PORT), "{}", 400, 4096, 0, ""),
                        ConfigFiles.defaults(),
                        InetAddress.getLoopbackAddress(),
                        folder,
                        null,
                        null,
                        () -> nowMillis,
                        Runnable::run,
                        report -> {}));
        slot.adopt(new Frozen());
        return slot;
    }

    private long secondsUntilKilled(SlotKeeper slot) {
        while (!killed && nowMillis < 1_000_000) {
            nowMillis += 1000;
            slot.tick();
        }
        return nowMillis / 1000;
    }

    private static Directive directive(String overrides) {
        StoredFile empty = StoredFile.of(new byte[0]);
        Submission submission = new Submission(ID, "t", "me", 0, Map.of(), empty, empty, List.of());
        return new Directive(
                TopologyRecord.submitted(submission, new Shape(1, Map.of(), overrides, Map.of()), true), 0);
    }

    private final class Frozen implements WorkerLauncher.Handle {
        @Override
        public String topologyId() {
            return ID;
        }

        @Override
        public int port() {
            return PORT;
        }

        @Override
        public void direct(Directive directive) {}

        @Override
        public void stop() {}

        @Override
        public void kill() {
            killed = true;
        }
    }
}
