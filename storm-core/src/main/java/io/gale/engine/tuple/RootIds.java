package io.gale.engine.tuple;

import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.util.List;

/**
 * The form of a tree's root id: from the top, two bits left free for an {@link AckKind}, the spout's task, the
 * acker's index and a sequence number. So anyone who holds a root knows where its acks and its verdict go.
 */
public final class RootIds {
    /** Stands for no tree. No root equals it, since task ids start at 1. */
    public static final long NONE = 0;

    static final int BITS = 62;

    private final List<Integer> ackers;
    private final int firstAcker;
    private final int spoutShift;
    private final int ackerShift;

    public RootIds(TaskLayout layout) {
        TaskRange range = layout.components().get(TaskLayout.ACKER);
        ackers = range == null ? List.of() : range.tasks();
        firstAcker = range == null ? 0 : range.first();
        spoutShift = BITS - bitsFor(layout.taskCount());
        ackerShift = spoutShift - bitsFor(ackers.size());
    }

    /** The acker tasks; none if the topology tracks nothing. */
    public List<Integer> ackers() {
        return ackers;
    }

    /** Makes a root. The sequence number wraps round, after 2<sup>32</sup> at the very least. */
    public long root(int spoutTask, int ackerTask, long sequence) {
        return ((long) spoutTask << spoutShift)
                | ((long) (ackerTask - firstAcker) << ackerShift)
                | (sequence & ((1L << ackerShift) - 1));
    }

    public int spoutTask(long root) {
        return (int) (root >>> spoutShift);
    }

    public int ackerTask(long root) {
        return firstAcker + (int) ((root & ((1L << spoutShift) - 1)) >>> ackerShift);
    }

    /** Whether the acker that a root names exists. */
    public boolean hasAcker(long root) {
        return ackerTask(root) - firstAcker < ackers.size();
    }

    private static int bitsFor(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }
}
