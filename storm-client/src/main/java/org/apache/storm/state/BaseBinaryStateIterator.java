package org.apache.storm.state;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A {@link BaseStateIterator} over a store of bytes. */
public abstract class BaseBinaryStateIterator<K, V> extends BaseStateIterator<K, V, byte[], byte[]> {
    public BaseBinaryStateIterator(
            Iterator<Map.Entry<byte[], byte[]>> pendingPrepareIterator,
            Iterator<Map.Entry<byte[], byte[]>> pendingCommitIterator) {
        super(pendingPrepareIterator, pendingCommitIterator, new TreeSet<>(Arrays::compareUnsigned));
    }

    @Override
    protected abstract @Nullable Iterator<Map.Entry<byte[], byte[]>> loadChunkFromStateStorage();

    @Override
    protected abstract boolean isEndOfDataFromStorage();

    @Override
    protected abstract K decodeKey(byte[] key);

    @Override
    protected abstract V decodeValue(byte[] value);

    @Override
    protected abstract boolean isTombstoneValue(byte[] value);
}
