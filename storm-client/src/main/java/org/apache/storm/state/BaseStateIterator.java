package org.apache.storm.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks a provider's state: first its unprepared changes, then its prepared ones, then its store, a chunk at a time.
 * Each key comes once, with its latest value, and a deleted one not at all. {@code EK} and {@code EV} are stored forms.
 */
public abstract class BaseStateIterator<K, V, EK, EV> implements Iterator<Map.Entry<K, V>> {
    private final Queue<Iterator<Map.Entry<EK, EV>>> sources = new ArrayDeque<>();
    private final Set<EK> seen;
    private boolean storeBegun;
    private Map.@Nullable Entry<EK, EV> coming;

    /** The set must be empty, and tell encoded keys apart by their content. */
    public BaseStateIterator(
            Iterator<Map.Entry<EK, EV>> pendingPrepareIterator,
            Iterator<Map.Entry<EK, EV>> pendingCommitIterator,
            Set<EK> initialProvidedKeys) {
        sources.add(pendingPrepareIterator);
        sources.add(pendingCommitIterator);
        seen = initialProvidedKeys;
    }

    @Override
    public boolean hasNext() {
        while (coming == null) {
            Iterator<Map.Entry<EK, EV>> source = sources.peek();
            if (source == null) {
                if (storeBegun && isEndOfDataFromStorage()) {
                    return false;
                }
                storeBegun = true;
                sources.add(requireNonNullElse(loadChunkFromStateStorage(), Collections.emptyIterator()));
            } else if (source.hasNext()) {
                Map.Entry<EK, EV> entry = source.next();
                coming = seen.add(entry.getKey()) && !isTombstoneValue(entry.getValue()) ? entry : null;
            } else {
                sources.remove();
            }
        }
        return true;
    }

    @Override
    public Map.Entry<K, V> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Map.Entry<EK, EV> entry = requireNonNull(coming);
        coming = null;
        return new AbstractMap.SimpleEntry<>(decodeKey(entry.getKey()), decodeValue(entry.getValue()));
    }

    /** Not supported: delete the key from the state. */
    @Override
    public void remove() {
        throw new UnsupportedOperationException("Delete the key from the state instead");
    }

    /** Returns the store's next entries. */
    protected abstract @Nullable Iterator<Map.Entry<EK, EV>> loadChunkFromStateStorage();

    /** Returns whether the store has no entries left. Not asked before the first chunk is loaded. */
    protected abstract boolean isEndOfDataFromStorage();

    /** Returns the key that was stored. */
    protected abstract K decodeKey(EK key);

    /** Returns the value that was stored. */
    protected abstract V decodeValue(EV value);

    /** Returns whether a stored value marks a deletion. */
    protected abstract boolean isTombstoneValue(EV value);
}
