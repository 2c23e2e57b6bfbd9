package org.apache.storm.trident.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.trident.state.OwnKeys;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.operation.builtin.Sum;
import org.apache.storm.trident.state.map.CachedMap;
import org.apache.storm.trident.state.map.IBackingMap;
import org.apache.storm.trident.state.map.MapState;
import org.apache.storm.trident.state.map.OpaqueMap;
import org.apache.storm.trident.state.map.TransactionalMap;
import org.apache.storm.trident.testing.MemoryBackingMap;
import org.apache.storm.trident.testing.MemoryMapState;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signatures
class StatesTest {
    private final MemoryBackingMap store = new MemoryBackingMap<>();

    @Test
    void aTransactionalMapSkipsARepeatedBatchButNotASecondUpdateWithinOne() {
        MapState<Object> state = TransactionalMap.build(store);
        commit(state, 1, "a", "a");
        commit(state, 1, "a", "b");
        commit(state, 2, "b");

        assertThat(state.multiGet(keys("a", "b", "c"))).containsExactly(2L, 2L, null);
    }

    @Test
    void anOpaqueMapReplacesAnEarlierTryEvenForKeysThatTheRetryLacks() {
        MapState<Object> state = OpaqueMap.build(store);
        commit(state, 1, "a", "b");
        commit(state, 2, "a", "a", "b", "c");
        commit(state, 2, "a");

        assertThat(state.multiGet(keys("a", "b", "c"))).containsExactly(2L, 1L, null);
        assertThatThrownBy(() -> commit(state, 1, "a")).hasMessageContaining("behind");
    }

    @Test
    void aRetryIsNotUndoneInAStoreOfBytes() {
        MapState<Object> state = OpaqueMap.build(new CachedMap<>(new ByteStore(), 10));
        commitBytes(state, 1, "a");
        commitBytes(state, 2, "a", "b");
        commitBytes(state, 2, "a", "a");

        assertThat(state.multiGet(List.of(bytes("a"), bytes("b")))).containsExactly(3L, null);
    }

    @Test
    void equalArraysAreOneKeyInMemory() {
        MemoryMapState<Object> state = new MemoryMapState<>(UUID.randomUUID().toString());
        commitBytes(state, 1, "a", "b");
        commitBytes(state, 2, "a");
        state.beginCommit(3L);
        state.multiRemove(List.of(bytes("b")));
        state.commit(3L);

        assertThat(state.getTuples())
                .toIterable()
                .singleElement()
                .satisfies(entry -> assertThat(entry).containsExactly("a".getBytes(UTF_8), 2L));
    }

    @Test
    void aRemovedKeyComesBackIfItsBatchIsRetried() {
        MemoryMapState<Object> state = new MemoryMapState<>(UUID.randomUUID().toString());
        commit(state, 1, "a");
        state.beginCommit(2L);
        state.multiRemove(keys("a"));
        state.commit(2L);
        assertThat(state.getTuples()).isExhausted();

        commit(state, 2, "a");
        commit(state, 3);

        assertThat(state.getTuples()).toIterable().containsExactly(List.of("a", 2L));
    }

    @Test
    void aCacheAsksTheStoreAgainAfterAWriteInDoubt() {
        CachedMap<Integer> cache = new CachedMap<>(
                new MemoryBackingMap<>() {
                    @Override
                    public void multiPut(List<List<Object>> keys, List<Integer> values) {
                        super.multiPut(keys.subList(0, 1), values);
                        throw new FailedException();
                    }
                },
                10);
        cache.multiGet(keys("a", "b"));

        assertThatThrownBy(() -> cache.multiPut(keys("a", "b"), List.of(1, 2))).isInstanceOf(FailedException.class);
        assertThat(cache.multiGet(keys("b", "a"))).containsExactly(null, 1);
    }

    @Test
    void valuesAreStoredAsStormStoresThem() {
        assertThat(new JSONOpaqueSerializer().serialize(new OpaqueValue<>(3L, 4L)))
                .asString(UTF_8)
                .isEqualTo("[3,4,null]");
        assertThat(new JSONTransactionalSerializer().serialize(new TransactionalValue<>(3L, "é")))
                .asString(UTF_8)
                .isEqualTo("[3,\"é\"]");
        assertThat(new JSONNonTransactionalSerializer().serialize(new Bean()))
                .asString(UTF_8)
                .isEqualTo("{\"open\":1,\"read\":2}");
        assertThat(new JSONTransactionalSerializer()
                        .deserialize("[7,\"a\\/b\"]".getBytes(UTF_8))
                        .getVal())
                .isEqualTo("a/b");
        assertThatThrownBy(() -> new JSONOpaqueSerializer().deserialize("[3,4]".getBytes(UTF_8)))
                .hasMessageContaining("kind of state");
    }

    @Test
    void countCarriesOnFromAnIntegerThatJsonGaveBack() {
        Object stored = new JSONOpaqueSerializer()
                .deserialize("[3,4,2]".getBytes(UTF_8))
                .getCurr();

        assertThat(stored).isEqualTo(4);
        assertThat(new CombinerValueUpdater(new Count(), 1L).update(stored)).isEqualTo(5L);
        assertThat(new CombinerValueUpdater(new Sum(), 1L).update(4.0)).isEqualTo(5.0);
    }

    @Test
    void sumLosesNothing() {
        assertThat(new Sum().combine(1, 2)).isEqualTo(3L);
        assertThat(new Sum().combine(1, 0.5f)).isEqualTo(1.5);
        assertThat(new Sum().combine(Long.MAX_VALUE, 1)).isEqualTo(BigInteger.TWO.pow(63));
        assertThat(new Sum().combine(1, new BigDecimal("0.1"))).isEqualTo(new BigDecimal("1.1"));
    }

    private static void commit(MapState<Object> state, long txid, String... counted) {
        commit(state, txid, keys(counted));
    }

    private static void commitBytes(MapState<Object> state, long txid, String... counted) {
        commit(state, txid, Arrays.stream(counted).map(StatesTest::bytes).toList());
    }

    private static void commit(MapState<Object> state, long txid, List<List<Object>> counted) {
        state.beginCommit(txid);
        for (List<Object> key : counted) {
            OwnKeys.update(() -> state.multiUpdate(List.of(key), List.of(new CombinerValueUpdater(new Count(), 1L))));
        }
        state.commit(txid);
    }

    private static List<List<Object>> keys(String... names) {
        return Arrays.stream(names).map(List::<Object>of).toList();
    }

    private static List<Object> bytes(String name) {
        return List.of(name.getBytes(UTF_8));
    }

    /** Goes by the content of a key, as a database does. */
    private static final class ByteStore implements IBackingMap<OpaqueValue> {
        private final MemoryBackingMap<OpaqueValue> byText = new MemoryBackingMap<>();

        @Override
        public List<OpaqueValue> multiGet(List<List<Object>> keys) {
            return byText.multiGet(asText(keys));
        }

        @Override
        public void multiPut(List<List<Object>> keys, List<OpaqueValue> values) {
            byText.multiPut(asText(keys), values);
        }

        private static List<List<Object>> asText(List<List<Object>> keys) {
            return keys(keys.stream()
                    .map(key -> new String((byte[]) key.get(0), UTF_8))
                    .toArray(String[]::new));
        }
    }

    @SuppressWarnings("unused") // read by reflection, or left out on purpose
    static final class Bean {
        public int open = 1;
        private final long read = 2;
        private final String hidden = "no getter";

        public long getRead() {
            return read;
        }
    }
}
