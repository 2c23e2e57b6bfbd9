package io.gale.engine.executor;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.procedures.LongLongProcedure;

/**
 * An acker's trees: for each root, the XOR of every edge that has been opened or closed. Each edge is announced
 * twice, so the value is zero exactly when the tree is complete. Messages may come in any order: until the spout's
 * own has come, the first edges have been announced only once.
 */
final class AckTable {
    private LongLongHashMap young = new LongLongHashMap();
    private LongLongHashMap old = new LongLongHashMap();

    /** Adds edges to a tree and renews its life. Returns whether that completed it. */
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
        return value == 0;
    }

    /** Renews a tree's life, if it is known. */
    void renew(long root) {
        long value = old.remove(root);
        if (value != 0) {
            young.put(root, value);
        }
    }

    /** Drops a failed tree. What still comes for it can never add up to zero, and ages out. */
    void forget(long root) {
        young.remove(root);
        old.remove(root);
    }

    /** Drops the trees that have not been touched since the aging before this one. */
    void age() {
        old = young;
        young = new LongLongHashMap();
    }

    int size() {
        return young.size() + old.size();
    }

    void forEach(LongLongProcedure action) {
        young.forEach(action);
        old.forEach(action);
    }
}
