package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.numbersBelow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.ConfigException;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.security.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import javax.net.ssl.SSLException;
import org.apache.storm.Config;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links between workers that have a cluster's key. */
class KeyedLinksTest {
    private static final KeyFile OURS = KeyFile.of(Keys.OURS);

    @AutoClose
    private final Rig rig = new Rig();

    @TempDir
    private Path folder;

    @Test
    void neitherResetsNorTheReplacementOfTheKeyLoseOrRepeatATuple() throws IOException {
        Source source = Source.tracked(Integer.MAX_VALUE);
        Step sink = Step.acking();
        rig.conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 2000);
        rig.spout("source", source);
        rig.bolt("relay", Step.relaying(), 1).shuffleGrouping("source");
        rig.bolt("sink", sink, 1).shuffleGrouping("relay");
        give(0, OURS);
        give(1, OURS);
        rig.start((component, tasks) -> component.equals("source") || component.equals("sink") ? 0 : 1);

        KeyFile added = OURS.nextStep(() -> Keys.OTHER);
        KeyFile switched = added.nextStep(() -> Keys.OTHER);
        // Hosts that are one step apart accept each other, whichever is ahead.
        for (int worker = 0; worker < 2; worker++) {
            awaitFlow(sink);
            give(worker, added);
            rig.resetConnections();
        }
        awaitFlow(sink);
        give(0, switched);
        give(1, switched);
        List<Integer> before = List.of(rig.relay(0).connections(), rig.relay(1).connections());
        give(0, KeyFile.of(Keys.OTHER));
        give(1, KeyFile.of(Keys.OTHER));

        eventually(() -> assertThat(rig.relay(0).connections()).isGreaterThan(before.get(0)));
        eventually(() -> assertThat(rig.relay(1).connections()).isGreaterThan(before.get(1)));
        awaitFlow(sink);
        int count = source.stop();
        eventually(() -> assertThat(source.acked.size()).isEqualTo(count));
        assertThat(sink.numbers()).isEqualTo(numbersBelow(count));
        assertThat(source.failed).isEmpty();
        assertThat(rig.reported).isEmpty();
    }

    @Test
    void aValueOfManyRecordsArrivesWhole() throws IOException {
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        Step sink = Step.acking();
        rig.spout("source", new Source(2, (n, out) -> out.emit(new Values((Object) large))));
        rig.bolt("sink", sink, 1).shuffleGrouping("source");
        give(0, OURS);
        give(1, OURS);
        rig.start((component, tasks) -> component.equals("sink") ? 1 : 0);

        eventually(() -> assertThat(sink.count).hasValue(2));
        assertThat(sink.seen).allSatisfy(tuple -> assertThat(tuple.getBinary(0)).isEqualTo(large));
    }

    @Test
    void theSameHelloIsWelcomedFromAMemberAlone() throws IOException {
        rig.spout("source", Source.untracked(0));
        Keyring member = give(0, OURS);
        rig.start(1);
        WorkerAddress worker = rig.address(0);

        try (Talk plain = new Talk(Talk.dial(worker))) {
            plain.greet(worker);
            assertThat(plain.hear()).startsWith(Talk.REFUSAL, 4);
            assertThat(plain.isOver()).isTrue();
        }
        // Each trusts the worker, so it is the worker that refuses: a DRPC caller, and the holder of another key.
        KeyFile foreign = new KeyFile(KeyFile.FORMAT, List.of(Keys.OURS, Keys.OTHER), Keys.OTHER.id());
        for (KeyFile stranger : List.of(OURS.forCallers(), foreign)) {
            Keyring key = Keys.save(folder.resolve(stranger.inUse()), stranger);
            assertThatThrownBy(() -> answerToHello(key, worker))
                    .isInstanceOfAny(SSLException.class, SocketException.class);
        }
        assertThat(answerToHello(member, worker)).startsWith(Talk.WELCOME);
        assertThat(rig.reported).isEmpty();
    }

    @Test
    void eachWorkerSaysOnceHowEachPeersKeyDiffers() throws IOException {
        Source source = Source.untracked(1);
        rig.spout("source", source);
        give(0, OURS);
        give(2, KeyFile.of(Keys.OTHER));
        rig.start(3);

        eventually(() -> assertThat(rig.reported.size()).isGreaterThanOrEqualTo(6));
        int attempts = rig.relay(0).connections();
        eventually(() -> assertThat(rig.relay(0).connections()).isGreaterThanOrEqualTo(attempts + 3));

        assertThat(rig.reported)
                .map(Throwable::getMessage)
                .satisfiesExactlyInAnyOrder(
                        error -> assertThat(error)
                                .contains(rig.address(0) + " has a cluster's key and this worker has none"),
                        error -> assertThat(error)
                                .contains(rig.address(2) + " has a cluster's key and this worker has none"),
                        error -> assertThat(error)
                                .contains(rig.address(1) + " does not answer in TLS", "Copy the cluster's key"),
                        error -> assertThat(error)
                                .contains(rig.address(1) + " does not answer in TLS", "Copy the cluster's key"),
                        error -> assertThat(error)
                                .contains(rig.address(0) + " has a key that this worker does not trust"),
                        error -> assertThat(error)
                                .contains(rig.address(2) + " has a key that this worker does not trust"));
        assertThat(source.calls).isEmpty();
    }

    @Test
    void aCallersCredentialIsNoKeyForAWorker() throws IOException {
        Optional<Keyring> credential = Optional.of(give(0, OURS.forCallers()));

        assertThatThrownBy(() -> Network.tcp(InetAddress.getLoopbackAddress(), credential))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("caller's credential");
    }

    private Keyring give(int worker, KeyFile content) throws IOException {
        Keyring key = Keys.save(folder.resolve("worker-" + worker), content);
        rig.keys.put(worker, key);
        return key;
    }

    /** More than are ever pending, so some have made the whole way since the call. */
    private static void awaitFlow(Step sink) {
        int before = sink.count.get();
        eventually(() -> assertThat(sink.count).hasValueGreaterThan(before + 5000));
    }

    private static byte[] answerToHello(Keyring key, WorkerAddress worker) throws IOException {
        try (Talk talk = new Talk(Tls.connect(key, Talk.dial(worker)))) {
            talk.greet(worker);
            return talk.hear();
        }
    }
}
