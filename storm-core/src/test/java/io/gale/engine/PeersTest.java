package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.numbersBelow;
import static io.gale.engine.Rig.sorted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.Config;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeersTest {
    @AutoClose
    private final Rig rig = new Rig();

    private static int sinkOn(int worker, String component) {
        return component.equals("sink") ? worker : 0;
    }

    @Test
    void resetConnectionsLoseAndRepeatNothing() {
        Source source = Source.tracked(Integer.MAX_VALUE);
        Step sink = Step.acking();
        rig.conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 2000);
        rig.spout("source", source);
        rig.bolt("relay", Step.relaying(), 1).shuffleGrouping("source");
        rig.bolt("sink", sink, 1).shuffleGrouping("relay");
        rig.start((component, tasks) -> component.equals("source") || component.equals("sink") ? 0 : 1);

        for (int reset = 0; reset < 25; reset++) {
            int before = sink.count.get();
            eventually(() -> assertThat(sink.count).hasValueGreaterThan(before + 2000));
            rig.resetConnections();
        }
        int count = source.stop();

        eventually(() -> assertThat(source.acked.size()).isEqualTo(count));
        assertThat(sink.numbers()).isEqualTo(numbersBelow(count));
        assertThat(source.failed).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theTreesOfADeadWorkerFailOnceItsReplacementIsUp(boolean inPlace) {
        Source source = Source.tracked(100);
        Step sink = new Step((input, out) -> {
            if (input.getInteger(0) >= 100) {
                out.ack(input);
            }
        });
        rig.spout("source", source);
        rig.bolt("sink", sink, 1).shuffleGrouping("source");
        rig.start((component, tasks) -> sinkOn(1, component));
        eventually(() -> assertThat(sink.count).hasValue(100));

        rig.kill(1);
        eventually(() -> assertThat(rig.engine(0).status().connected()).isFalse());
        source.limit = 50_000;
        rig.awaitHeldBack("source");
        assertThat(source.failed).isEmpty();
        if (inPlace) {
            rig.restart(1);
        } else {
            rig.place(rig.next(Map.of(), (component, tasks) -> sinkOn(2, component)));
        }

        eventually(() -> assertThat(source.acked.size() + source.failed.size()).isEqualTo(50_000));
        assertThat(source.failed).containsAll(numbersBelow(100)).doesNotHaveDuplicates();
        eventually(() -> assertThat(sorted(sink.numbers())).isEqualTo(numbersBelow(50_000)));
    }

    @Test
    void aRestartIsNoticedEvenIfTheNewProcessesFirstAnswerIsLost() {
        Source source = Source.tracked(5000);
        Step sink = new Step((input, out) -> {
            if (input.getInteger(0) >= 10) {
                out.ack(input);
            }
        });
        rig.spout("source", source);
        rig.bolt("sink", sink, 1).shuffleGrouping("source");
        rig.start((component, tasks) -> sinkOn(1, component));
        eventually(() -> assertThat(source.acked.size()).isEqualTo(4990));

        rig.kill(1);
        rig.relay(1).swallowNextAnswer();
        rig.restart(1);

        eventually(() -> assertThat(sorted(source.failed)).isEqualTo(numbersBelow(10)));
        source.limit = 10_000;
        eventually(() -> assertThat(source.acked.size()).isEqualTo(9990));
    }

    @Test
    void inputForAnExecutorThatIsNotPlacedWaitsForIt() {
        Source source = Source.tracked(5000);
        rig.spout("source", source);
        rig.bolt("sink", Step.acking(), 2).shuffleGrouping("source");
        rig.start((component, tasks) -> component.equals("source") ? 0 : -1);
        rig.awaitHeldBack("source");

        rig.place(rig.next(Map.of(), (component, tasks) -> sinkOn(1, component)));

        eventually(() -> assertThat(sorted(source.acked)).isEqualTo(numbersBelow(5000)));
    }

    @Test
    void aWorkerThatWasGivenUpOnIsToldSo() {
        Step sink = Step.acking();
        rig.spout("source", Source.tracked(10));
        rig.bolt("sink", sink, 1).shuffleGrouping("source");
        rig.start((component, tasks) -> sinkOn(1, component));
        eventually(() -> assertThat(sink.count).hasValue(10));

        Engine zombie = rig.abandon(1);
        rig.place(rig.next(Map.of(), (component, tasks) -> 0));

        eventually(() -> assertThat(rig.evicted).containsExactly(1));
        zombie.close();
    }

    @Test
    void strayBytesCloseTheirOwnConnectionAndNothingElse() throws IOException {
        Source source = Source.tracked(0);
        rig.spout("source", source);
        rig.bolt("sink", Step.acking(), 1).shuffleGrouping("source");
        rig.start((component, tasks) -> sinkOn(1, component));
        byte[] noise = new byte[100];
        new Random(1).nextBytes(noise);

        for (byte[] stray : List.of(
                "GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.US_ASCII),
                ByteBuffer.allocate(4).putInt(Integer.MAX_VALUE - 64).array(),
                ByteBuffer.allocate(105).putInt(101).put((byte) 1).put(noise).array(),
                ByteBuffer.allocate(105).putInt(101).put((byte) 4).put(noise).array())) {
            try (Socket socket =
                    new Socket(InetAddress.getLoopbackAddress(), rig.address(1).port())) {
                socket.getOutputStream().write(stray);
                assertThat(socket.getInputStream().read()).isEqualTo(-1);
            }
        }

        source.limit = 100;
        eventually(() -> assertThat(source.acked).hasSize(100));
    }

    @Test
    void aPeerThatConnectsAgainHearsTheLoadsThoughTheyHaveNotChanged() throws IOException {
        rig.spout("source", Source.untracked(0));
        rig.bolt("sink", Step.acking(), 1).shuffleGrouping("source");
        WorkerAddress peer = rig.address(1);
        rig.start((component, tasks) -> component.equals("sink") ? 0 : -1);

        try (ServerSocket port = new ServerSocket(peer.port(), 1, InetAddress.getLoopbackAddress())) {
            rig.engine(0).place(rig.next(Map.of(), (component, tasks) -> component.equals("sink") ? 0 : 1));
            for (int connection = 0; connection < 4; connection++) {
                try (Talk talk = new Talk(port.accept())) {
                    assertThat(talk.hear()).startsWith(Talk.HELLO);
                    talk.say(Talk.WELCOME, out -> out.write(new byte[16]));
                    assertThat(talk.hear()).startsWith(Talk.LOADS);
                }
            }
        }
    }

    @Test
    void aPortInUseIsNamed() {
        rig.spout("source", Source.untracked(0));
        rig.start(1);

        assertThatThrownBy(() -> rig.launch(0, rig.next(Map.of(), (component, tasks) -> 0)))
                .cause()
                .isInstanceOf(IOException.class)
                .hasMessageContaining("port " + rig.address(0).port());
    }
}
