package org.apache.storm.state;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores a key as its bytes, and a value as an {@code Optional} of its bytes, which is empty for a deletion. */
public class DefaultStateEncoder<K, V> implements StateEncoder<K, V, byte[], byte[]> {
    /** Writes the {@code Optional}. */
    public static final Serializer<Optional<byte[]>> INTERNAL_VALUE_SERIALIZER = new DefaultStateSerializer<>();

    /** The stored value of a deleted key. Not to be changed. */
    @SuppressWarnings("MutablePublicArray") // Storm's signature
    public static final byte[] TOMBSTONE = INTERNAL_VALUE_SERIALIZER.serialize(Optional.empty());

    private final Serializer<K> keySerializer;
    private final Serializer<V> valueSerializer;

    public DefaultStateEncoder(Serializer<K> keySerializer, Serializer<V> valueSerializer) {
        this.keySerializer = keySerializer;
        this.valueSerializer = valueSerializer;
    }

    /** Returns what writes the keys. */
    public Serializer<K> getKeySerializer() {
        return keySerializer;
    }

    /** Returns what writes the values. */
    public Serializer<V> getValueSerializer() {
        return valueSerializer;
    }

    @Override
    public byte[] encodeKey(K key) {
        return keySerializer.serialize(key);
    }

    @Override
    public byte[] encodeValue(V value) {
        return INTERNAL_VALUE_SERIALIZER.serialize(Optional.of(valueSerializer.serialize(value)));
    }

    @Override
    public K decodeKey(byte[] encodedKey) {
        return keySerializer.deserialize(encodedKey);
    }

    @Override
    public @Nullable V decodeValue(byte[] encodedValue) {
        return INTERNAL_VALUE_SERIALIZER
                .deserialize(encodedValue)
                .map(valueSerializer::deserialize)
                .orElse(null);
    }

    @Override
    public byte[] getTombstoneValue() {
        return TOMBSTONE;
    }
}
