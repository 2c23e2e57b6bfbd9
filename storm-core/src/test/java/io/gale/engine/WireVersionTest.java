package io.gale.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes here are the part of the protocol that no version may change. */
class WireVersionTest {
    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({"1, 60", "3, 0", "2147483647, 4087"})
    void aHelloOfAnotherVersionIsAnsweredWithThisOneWhateverFollowsIt(int version, int rest) throws IOException {
        rig.spout("source", Source.untracked(0));
        rig.start(1);

        try (Talk talk = new Talk(Talk.dial(rig.address(0)))) {
            talk.say(Talk.HELLO, out -> {
                out.writeInt(Talk.MAGIC);
                out.writeInt(version);
                out.write(new byte[rest]);
            });

            assertThat(talk.hear()).containsExactly(Talk.REFUSAL, 1, 0, 0, 0, Talk.VERSION);
            assertThat(talk.isOver()).isTrue();
        }
        assertThat(rig.reported)
                .as("a stranger cannot write to the topology's errors")
                .isEmpty();
    }

    @Test
    void aPeerOfAnotherVersionIsReportedWithBothVersionsAndTheHostToUpgrade() throws IOException {
        rig.spout("source", Source.untracked(0));
        rig.bolt("sink", Step.acking(), 2).shuffleGrouping("source");
        WorkerAddress older = rig.address(1);
        WorkerAddress newer = rig.address(2);
        rig.start((component, tasks) -> component.equals("sink") ? -1 : 0);

        try (ServerSocket olderPort = listen(older);
                ServerSocket newerPort = listen(newer)) {
            rig.engine(0)
                    .place(rig.next(
                            Map.of(), (component, tasks) -> component.equals("sink") ? 1 + tasks.first() % 2 : 0));
            while (rig.reported.size() < 2) {
                refuse(olderPort, out -> out.writeByte(1));
                refuse(newerPort, out -> {
                    out.writeByte(1);
                    out.writeInt(7);
                    out.writeUTF("whatever version 7 adds");
                });
            }
        }

        assertThat(rig.reported)
                .map(Throwable::getMessage)
                .satisfiesExactlyInAnyOrder(
                        error -> assertThat(error)
                                .contains(
                                        older + " speaks wire version 1 and this worker version 2",
                                        "Upgrade Gale on 127.0.0.1",
                                        "storm kill_workers"),
                        error -> assertThat(error)
                                .contains(
                                        newer + " speaks wire version 7 and this worker version 2",
                                        "Upgrade Gale on this worker's host"));
    }

    private static ServerSocket listen(WorkerAddress worker) throws IOException {
        return new ServerSocket(worker.port(), 1, InetAddress.getLoopbackAddress());
    }

    private static void refuse(ServerSocket port, Talk.Body refusal) throws IOException {
        try (Talk talk = new Talk(port.accept())) {
            assertThat(talk.hear()).startsWith(Talk.HELLO, 'G', 'A', 'L', 'E', 0, 0, 0, Talk.VERSION);
            talk.say(Talk.REFUSAL, refusal);
        }
    }
}
