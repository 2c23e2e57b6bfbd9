package io.gale.state.durable;

import static io.gale.state.durable.StateModelTest.contentsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.state.StateCodec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.state.KeyValueState;
import org.junit.jupiter.api.Test;

class DurableStateTest {
    private final MemoryVault vault = new MemoryVault();

    record Order(String item, int count) {}

    record Box(Object content) {}

    static final class Node {
        Node next = this;
    }

    @Test
    void writesFewBytesForFewChangesAndKeepsFewSegments() throws IOException {
        KeyValueState<Object, Object> state = open();
        IntStream.range(0, 5_000).forEach(key -> state.put(key, "v".repeat(100)));
        state.commit();
        long whole = vault.bytesStored();

        Random random = new Random(1);
        for (int round = 0; round < 1_000; round++) {
            for (int i = 0; i < 10; i++) {
                state.put(random.nextInt(5_000), "%100d".formatted(round));
            }
            state.commit();
            assertThat(vault.files).hasSizeLessThanOrEqualTo(8);
            assertThat(vault.bytesStored()).isLessThan(whole * 21 / 10);
        }

        // The changes add up to twice the state. Writing all of it each time would be a thousand times.
        assertThat(vault.bytesWritten).isLessThan(25 * whole);
        assertThat(contentsOf(open())).isEqualTo(contentsOf(state));

        IntStream.range(1, 5_000).forEach(state::delete);
        state.commit();
        assertThat(vault.bytesStored()).isLessThan(200);
    }

    @Test
    void writesNothingForWhatWasOnlyReadOrPutAgain() throws IOException {
        KeyValueState<Object, Object> state = open();
        state.put("list", new ArrayList<>(List.of(1)));
        state.put("text", "same");
        state.commit();

        assertThat(state.get("list")).isEqualTo(List.of(1));
        state.put("text", "same");
        state.commit();

        assertThat(vault.version).isOne();
    }

    @Test
    void aValueThatTheBoltKeepsChangingStaysInTheStateThroughARollback() throws IOException {
        KeyValueState<Object, Object> state = open();
        List<String> held = new ArrayList<>();
        state.put("held", held);
        held.add("before");
        state.rollback();
        state.commit();
        assertThat(contentsOf(open())).isEmpty();

        held.add("after");
        state.commit();

        assertThat(open().get("held")).isEqualTo(List.of("before", "after"));
    }

    @Test
    void aCommitThatFailedIsRepeatedBeforeLaterChanges() throws IOException {
        KeyValueState<Object, Object> state = open();
        state.put("a", 1);
        vault.down = true;
        assertThatThrownBy(state::commit).hasMessageContaining("No Nimbus leads");

        state.put("b", 2);
        vault.down = false;
        state.commit();

        assertThat(contentsOf(open())).isEqualTo(Map.of("a", 1, "b", 2));
    }

    @Test
    void aStateOverTheLimitFailsItsCheckpointAndNamesRedis() throws IOException {
        KeyValueState<Object, Object> state = open();
        state.put("small", 1);
        state.commit();
        state.put("large", new byte[1 << 20]);

        assertThatThrownBy(() -> state.prepareCommit(1))
                .hasMessageContainingAll("gale.state.max.mb", "RedisKeyValueStateProvider");
        assertThat(contentsOf(open())).isEqualTo(Map.of("small", 1));
    }

    @Test
    void keepsCyclesAndClassesWithASerialFormOfTheirOwnAndNamesWhatItCannot() throws IOException {
        KeyValueState<Object, Object> state = open();
        state.put("cycle", new Node());
        state.put("random", new Random(7));
        state.commit();

        Node node = (Node) open().get("cycle");
        assertThat(node.next).isSameAs(node);
        assertThat(((Random) open().get("random")).nextLong()).isEqualTo(new Random(7).nextLong());

        state.put("thread", Thread.currentThread());
        assertThatThrownBy(state::commit).hasMessageContaining("java.lang.Thread");
    }

    @Test
    void refusesACycleThatWouldComeBackBroken() throws IOException {
        KeyValueState<Object, Object> state = open();
        for (UnaryOperator<Object> whole :
                List.<UnaryOperator<Object>>of(Box::new, List::of, Optional::of, AtomicReference::new)) {
            List<Object> part = new ArrayList<>();
            Object value = whole.apply(part);
            part.add(value);
            state.put("cycle", value);

            assertThatThrownBy(state::commit)
                    .hasMessageContaining(value.getClass().getName() + " contains itself");
        }
    }

    @Test
    void keepsARecordThatIsSharedOrLiesOnTheCycleOfAnotherValue() throws IOException {
        List<Object> root = new ArrayList<>();
        Box box = new Box(root);
        root.add(box);
        root.add(List.of(box));
        KeyValueState<Object, Object> state = open();
        state.put("root", root);
        state.commit();

        List<?> read = (List<?>) open().get("root");
        assertThat(((Box) read.get(0)).content()).isSameAs(read);
        assertThat(((List<?>) read.get(1)).get(0)).isSameAs(read.get(0));
    }

    @Test
    void equalArraysAreOneKey() throws IOException {
        KeyValueState<Object, Object> state = open();
        state.put(new byte[] {1}, "old");
        state.put(List.of("in a list", new int[] {2}), "gone");
        state.commit();

        state = open();
        state.put(new byte[] {1}, "new");
        assertThat(state.delete(Arrays.asList("in a list", new int[] {2}))).isEqualTo("gone");
        state.commit();

        assertThat(state)
                .singleElement()
                .satisfies(entry -> assertThat(entry.getKey()).isEqualTo(new byte[] {1}));
        assertThat(open().get(new byte[] {1})).isEqualTo("new");
    }

    /** The files are as the first release with state wrote them, and are never to be made anew. */
    @Test
    void opensAStateOfFormatOne() throws IOException {
        vault.files = List.of(fixture("format-1-first.segment"), fixture("format-1-second.segment"));

        Map<Object, Object> contents = contentsOf(open());

        assertThat(contents)
                .isEqualTo(Map.of(
                        "padding",
                        "é".repeat(3_000),
                        "changed",
                        2L,
                        "list",
                        List.of("a", 1, 2.5),
                        "sorted",
                        new TreeMap<>(Map.of("k", Set.of(true))),
                        new UUID(1, 2),
                        LocalDate.of(2020, 2, 29),
                        7,
                        new Order("tea", 3)));
        assertThat(contents.get("sorted")).isInstanceOf(TreeMap.class);
    }

    @Test
    void registeredClassesKeepTheIdsThatFormatOneHas() {
        StateCodec codec = new StateCodec(
                Map.of(
                        Config.TOPOLOGY_KRYO_REGISTER, List.of(Order.class.getName()),
                        Config.TOPOLOGY_STATE_KRYO_REGISTER, List.of(Node.class.getName())),
                null);

        assertThat(List.of(codec.write(new Order("tea", 3))[0], codec.write(new Node())[0]))
                .containsExactly((byte) 17, (byte) 19);
    }

    @Test
    void refusesALaterFormatByNameAndAFileThatIsCutShort() throws IOException {
        byte[] file = fixture("format-1-first.segment");
        vault.files = List.of(Arrays.copyOf(file, file.length - 1));
        assertThatThrownBy(this::open).hasMessageContaining("damaged");

        vault.files = List.of(ByteBuffer.wrap(file).putInt(8, 2).array());
        assertThatThrownBy(this::open).hasMessageContainingAll("format 2", "later release");
    }

    private KeyValueState<Object, Object> open() throws IOException {
        return new DurableState<>("s", vault, DurableState.Commits.ALONE, new StateCodec(Map.of(), null), 1);
    }

    private static byte[] fixture(String name) throws IOException {
        try (InputStream in = DurableStateTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }
}
