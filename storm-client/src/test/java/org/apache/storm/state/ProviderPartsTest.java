package org.apache.storm.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

/** What a provider such as storm-redis's is built from. The bytes are those that Storm 2.8.3 writes. */
class ProviderPartsTest {
    private static final HexFormat HEX = HexFormat.of();

    static final class Counter {
        int count = 1;
    }

    @Test
    void encodesAsStormDoes() {
        Serializer<Object> kryo = new DefaultStateSerializer<>();
        DefaultStateEncoder<Object, Object> encoder = new DefaultStateEncoder<>(kryo, kryo);

        assertThat(HEX.formatHex(encoder.encodeKey("ab"))).isEqualTo("0361e2");
        assertThat(HEX.formatHex(encoder.encodeValue(5L))).isEqualTo("0b01005bc203090a");
        assertThat(HEX.formatHex(encoder.encodeKey(new HashMap<>(Map.of("a", 1L)))))
                .isEqualTo("01006a6176612e7574696c2e486173684d61f0020382610902");
        assertThat(HEX.formatHex(encoder.getTombstoneValue())).isEqualTo("0b00");
        assertThat(encoder.decodeValue(encoder.getTombstoneValue())).isNull();
        assertThat(encoder.decodeValue(HEX.parseHex("0b01005bc22b01006f72672e6170616368652e73746f726d2e73706f75742e"
                        + "436865636b506f696e7453746174e50106")))
                .hasToString("CheckPointState{txid=3, state=COMMITTED}");
    }

    @Test
    void registersClassesUnderStormsIds() {
        Serializer<Object> kryo = new DefaultStateSerializer<>(
                Map.of(Config.TOPOLOGY_STATE_KRYO_REGISTER, List.of(Counter.class.getName())), null);

        assertThat(HEX.formatHex(kryo.serialize(new Counter()))).isEqualTo("0b02");
        assertThat(HEX.formatHex(kryo.serialize(Optional.of(1)))).isEqualTo("0c0202");
    }

    @Test
    void iteratesOverTheLatestValueOfEachKeyThatIsNotDeleted() {
        Queue<Iterator<Map.Entry<byte[], byte[]>>> chunks =
                new ArrayDeque<>(List.of(entries("a0", "b0", "c0"), entries(), entries("d0", "e0", "c0")));
        Iterator<Map.Entry<String, String>> all =
                new BaseBinaryStateIterator<>(entries("a2", "d-"), entries("a1", "b-", "d1")) {
                    @Override
                    protected Iterator<Map.Entry<byte[], byte[]>> loadChunkFromStateStorage() {
                        return chunks.remove();
                    }

                    @Override
                    protected boolean isEndOfDataFromStorage() {
                        return chunks.size() % 3
                                == 0; // Like a cursor of Redis, it is the same at the start and the end.
                    }

                    @Override
                    protected String decodeKey(byte[] key) {
                        return new String(key, UTF_8);
                    }

                    @Override
                    protected String decodeValue(byte[] value) {
                        return new String(value, UTF_8);
                    }

                    @Override
                    protected boolean isTombstoneValue(byte[] value) {
                        return value[0] == '-';
                    }
                };

        assertThat(all).toIterable().containsExactly(Map.entry("a", "2"), Map.entry("c", "0"), Map.entry("e", "0"));
    }

    @Test
    void aUnitTestGetsAStateInMemoryThatHoldsAnything() {
        @SuppressWarnings("unchecked")
        KeyValueState<String, Object> state =
                (KeyValueState<String, Object>) StateFactory.getState("n", Map.of(), null);
        state.put("thread", Thread.currentThread());
        state.commit();
        state.delete("thread");
        state.rollback();

        assertThat(state.get("thread")).isSameAs(Thread.currentThread());
    }

    private static Iterator<Map.Entry<byte[], byte[]>> entries(String... pairs) {
        return Arrays.stream(pairs)
                .map(pair -> Map.entry(new byte[] {(byte) pair.charAt(0)}, new byte[] {(byte) pair.charAt(1)}))
                .iterator();
    }
}
