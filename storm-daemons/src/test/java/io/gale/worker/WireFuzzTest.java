package io.gale.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Directive;
import io.gale.cluster.ErrorReport;
import io.gale.cluster.Handover;
import io.gale.cluster.Records;
import io.gale.cluster.Shape;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import io.gale.topology.TaskRange;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A damaged record, stored or sent, is refused with an IOException or else is whole enough to be used. */
class WireFuzzTest {
    private static final StoredFile FILE = new StoredFile("0".repeat(64), 1);
    private static final Shape SHAPE = new Shape(1, Map.of("s", 1), "{}", Map.of("s", Map.of("cpu", 1.5)));
    private static final Assignment PLACES =
            new Assignment(2, List.of(new AssignedWorker("a", "h", 1, 64, List.of(new TaskRange(1, 2)))));
    private static final TopologyRecord TOPOLOGY = TopologyRecord.submitted(
                    new Submission("t-1-9", "t", "me", 9, Map.of("s", 2), FILE, FILE, List.of(FILE)), SHAPE, true)
            .withAssignment(PLACES)
            .withHandover(Handover.begin(Assignment.NONE, PLACES, SHAPE, 3, 5, List.of("note")));
    private static final WorkerReport REPORT = new WorkerReport(
            "t-1-9",
            1,
            new WorkerStatus(1, 2, new WorkerStatus.FinishedStep(2, Handover.Step.PAUSE, 1)),
            ByteBuffer.wrap(new byte[9]),
            List.of(new ErrorReport("t-1-9", "s", "text", 1, "h", 1)));

    private final Random random = new Random(1);

    @Test
    void storedTopologies() {
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            try {
                use(Records.read(
                        new String(damaged(Records.write(TOPOLOGY).getBytes(UTF_8)), UTF_8), TopologyRecord.class));
            } catch (IOException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 2999);
    }

    @Test
    void framesBetweenAWorkerAndItsSupervisor(@TempDir Path folder) throws IOException {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of(folder.resolve("s"));
        int refused = 0;
        try (ServerSocketChannel server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address)) {
            for (int round = 0; round < 1000; round++) {
                boolean report = round % 2 == 0;
                try (SocketChannel sender = SocketChannel.open(address)) {
                    sender.write(ByteBuffer.wrap(damaged(frame(report ? REPORT : new Directive(TOPOLOGY, 1)))));
                }
                try (Wire wire = new Wire(server.accept())) {
                    Class<? extends Record> type = report ? WorkerReport.class : Directive.class;
                    Record read = wire.read(type);
                    if (read instanceof WorkerReport taken) {
                        assertThat(taken.followedBy(REPORT).topologyId()).isNotNull();
                    } else if (read instanceof Directive directive) {
                        use(directive.topology());
                    }
                } catch (IOException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isBetween(1, 999);
    }

    private static void use(TopologyRecord topology) {
        assertThat(List.of(
                        topology.id(),
                        topology.name(),
                        topology.logLevels(),
                        topology.comingShape().overrides()))
                .doesNotContainNull();
        assertThat(topology.submission().files()).doesNotContainNull();
        assertThat(topology.workers()).doesNotContainNull();
        assertThat(EngineDriver.placement(topology.assignment()).workers()).noneMatch(worker -> worker.host() == null);
    }

    private static byte[] frame(Record record) {
        byte[] text = Records.write(record).getBytes(UTF_8);
        byte[] frame = new byte[Integer.BYTES + text.length];
        ByteBuffer.wrap(frame).putInt(text.length).put(text);
        return frame;
    }

    private byte[] damaged(byte[] bytes) {
        bytes[random.nextInt(bytes.length)] =
                (byte) (random.nextBoolean() ? bytes[random.nextInt(bytes.length)] : random.nextInt());
        return bytes;
    }
}
