package io.gale.engine.executor;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.procedures.LongLongProcedure;
import io.gale.engine.tuple.RootIds;

/**
 * A place for each of an acker's latest trees, found with no probing. A spout numbers its roots in turn, so the acks
 * of a batch walk through neighbouring places, where a hash table would miss the cache on each.
 */
final class RecentTrees {
    /** The root and the value of each place, in turn. */
    private final long[] places;

    private int size;

    /** The capacity is a power of two. */
    RecentTrees(int capacity) {
        places = new long[2 * capacity];
    }

    /** The one place that a root can have. Its upper half, which names the spout, says where that spout's run starts. */
    int placeOf(long root) {
        return (2 * ((int) root + BitMixer.mixPhi((int) (root >>> Integer.SIZE)))) & (places.length - 1);
    }

    /** The root in a place, or {@link RootIds#NONE}. */
    long root(int place) {
        return places[place];
    }

    long value(int place) {
        return places[place + 1];
    }

    void put(int place, long root, long value) {
        size += places[place] == RootIds.NONE ? 1 : 0;
        places[place] = root;
        places[place + 1] = value;
    }

    /** Frees a place that is taken. */
    void free(int place) {
        places[place] = RootIds.NONE;
        size--;
    }

    void forEach(LongLongProcedure action) {
        for (int place = 0; place < places.length; place += 2) {
            if (places[place] != RootIds.NONE) {
                action.apply(places[place], places[place + 1]);
            }
        }
    }

    int size() {
        return size;
    }

    int capacity() {
        return places.length / 2;
    }
}
