package io.gale.engine.executor;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.predicates.LongPredicate;
import com.carrotsearch.hppc.procedures.LongLongProcedure;

/**
 * An acker's trees: for each root, the XOR of every edge that has been opened or closed. Each edge is announced
 * twice, so the value is zero exactly when the tree is complete. Messages may come in any order: until the spout's
 * own has come, the first edges have been announced only once.
 */
final class AckTable {
    private LongLongHashMap young = new LongLongHashMap();
    private LongLongHashMap old = new LongLongHashMap();
    /** Failed trees stay until all their edges have closed, or what still comes for them would stay instead. */
    private final LongHashSet failed = new LongHashSet();

    /** Adds edges to a tree and renews its life. Returns whether that completed it, with no tuple failed. */
    boolean xor(long root, long edges) {
        int index = young.indexOf(root);
        boolean present = young.indexExists(index);
        long value = edges ^ (present ? young.indexGet(index) : old.isEmpty() ? 0 : old.remove(root));
        if (present && value == 0) {
            young.indexRemove(index);
        } else if (present) {
            young.indexReplace(index, value);
        } else if (value != 0) {
            young.indexInsert(index, root, value);
        }
        return value == 0 && (failed.isEmpty() || !failed.remove(root));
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
        old = young;
        young = new LongLongHashMap();
        failed.retainAll((LongPredicate) old::containsKey);
    }

    int size() {
        return young.size() + old.size();
    }

    /** Shows the trees that may yet complete. Without its value, the rest of a failed one never adds up to zero. */
    void forEachOpen(LongLongProcedure action) {
        LongLongProcedure unlessFailed = (root, value) -> {
            if (!failed.contains(root)) {
                action.apply(root, value);
            }
        };
        young.forEach(unlessFailed);
        old.forEach(unlessFailed);
    }
}
