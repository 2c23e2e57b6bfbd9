package io.gale.engine.executor;

import com.carrotsearch.hppc.LongIntHashMap;
import io.gale.engine.tuple.TrackedTuple;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The trees in which a bolt executor holds a tuple past its {@code execute}, so that they can be failed if its tasks
 * are replaced. Guarded by its outbox's lock.
 */
final class HeldTrees {
    private LongIntHashMap young = new LongIntHashMap();
    private LongIntHashMap old = new LongIntHashMap();

    void add(TrackedTuple tuple) {
        tuple.hold();
        for (int tree = 0; tree < tuple.trees(); tree++) {
            young.addTo(tuple.root(tree), 1);
        }
    }

    void remove(TrackedTuple tuple) {
        for (int tree = 0; tree < tuple.trees(); tree++) {
            long root = tuple.root(tree);
            LongIntHashMap counts = old.containsKey(root) ? old : young;
            if (counts.addTo(root, -1) <= 0) {
                counts.remove(root);
            }
        }
    }

    /** Keeps a tuple's trees from aging out. */
    void renew(TrackedTuple tuple) {
        for (int tree = 0; tree < tuple.trees(); tree++) {
            int count = old.remove(tuple.root(tree));
            if (count > 0) {
                young.addTo(tuple.root(tree), count);
            }
        }
    }

    /** Forgets the trees that were there at the last aging. They have timed out: a bolt may never ack. */
    void age() {
        old = young;
        young = new LongIntHashMap();
    }

    int size() {
        return young.size() + old.size();
    }

    LongStream roots() {
        return LongStream.concat(
                Arrays.stream(young.keys().toArray()), Arrays.stream(old.keys().toArray()));
    }
}
