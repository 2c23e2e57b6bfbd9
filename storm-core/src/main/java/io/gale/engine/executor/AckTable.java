package io.gale.engine.executor;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.predicates.LongPredicate;
import com.carrotsearch.hppc.procedures.LongLongProcedure;
import io.gale.engine.tuple.RootIds;

/**
 * An acker's trees: for each root, the XOR of every edge that has been opened or closed. Each edge is announced
 * twice, so the value is zero exactly when the tree is complete. Messages may come in any order: until the spout's
 * own has come, the first edges have been announced only once.
 */
final class AckTable {
    private static final int FEWEST_RECENT = 1 << 8;
    private static final int MOST_RECENT = 1 << 16;

    // A tree is in one of these three. The young have been touched since the last aging, but have lost their place.
    private RecentTrees recent = new RecentTrees(FEWEST_RECENT);
    private LongLongHashMap young = new LongLongHashMap();
    private LongLongHashMap old = new LongLongHashMap();
    /** Failed trees stay until all their edges have closed, or what still comes for them would stay instead. */
    private final LongHashSet failed = new LongHashSet();

    /** Adds edges to a tree and renews its life. Returns whether that completed it, with no tuple failed. */
    boolean xor(long root, long edges) {
        int place = recent.placeOf(root);
        boolean isRecent = recent.root(place) == root;
        long value = edges ^ (isRecent ? recent.value(place) : takeEarlier(root));
        if (value == 0) {
            if (isRecent) {
                recent.free(place);
            }
            return failed.isEmpty() || !failed.remove(root);
        }
        if (isRecent || recent.root(place) == RootIds.NONE) {
            recent.put(place, root, value);
        } else {
            displace(place, root, value);
        }
        return false;
    }

    private long takeEarlier(long root) {
        long value = young.isEmpty() ? 0 : young.remove(root);
        return value != 0 || old.isEmpty() ? value : old.remove(root);
    }

    private void displace(int place, long root, long value) {
        young.put(recent.root(place), recent.value(place));
        recent.put(place, root, value);
        if (young.size() > recent.capacity() / 4 && recent.capacity() < MOST_RECENT) {
            startRecent(2 * recent.capacity());
        }
    }

    private void startRecent(int capacity) {
        recent.forEach(young::put);
        recent = new RecentTrees(capacity);
    }

    /** Renews a tree's life, if it is known. */
    void renew(long root) {
        long value = old.remove(root);
        if (value != 0) {
            young.put(root, value);
        }
    }

    /** Adds the edges of a failed tuple. */
    void fail(long root, long edges) {
        failed.add(root);
        xor(root, edges);
    }

    /** Drops the trees that have not been touched since the aging before this one. */
    void age() {
        startRecent(recent.capacity());
        old = young;
        young = new LongLongHashMap();
        failed.retainAll((LongPredicate) old::containsKey);
    }

    int size() {
        return recent.size() + young.size() + old.size();
    }

    /** Shows the trees that may yet complete. Without its value, the rest of a failed one never adds up to zero. */
    void forEachOpen(LongLongProcedure action) {
        LongLongProcedure unlessFailed = (root, value) -> {
            if (!failed.contains(root)) {
                action.apply(root, value);
            }
        };
        recent.forEach(unlessFailed);
        young.forEach(unlessFailed);
        old.forEach(unlessFailed);
    }
}
