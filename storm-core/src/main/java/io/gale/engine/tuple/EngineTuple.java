package io.gale.engine.tuple;

import java.util.ArrayList;
import java.util.List;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;

/**
 * A tuple on its way to one task. This class is the untracked kind, which carries nothing for acking. State that a
 * topology's own Kryo has stored may hold the names of both kinds, so those must stay.
 */
public sealed class EngineTuple extends TupleImpl permits TrackedTuple {
    /** Stamps count in units of 1,024 ns, so that an int spans over half an hour. */
    private static final int STAMP_SHIFT = 10;

    private final int task;
    private int stamp;

    EngineTuple(Origin origin, int task, @Nullable Object[] values) {
        super(origin, values);
        this.task = task;
    }

    /**
     * Makes a tuple.
     *
     * @param root the root of its tree, or {@link RootIds#NONE}
     * @param edge its id in that tree
     * @param moreTrees the root and edge of each further tree, in turn
     */
    public static EngineTuple of(
            Origin origin, int task, @Nullable Object[] values, long root, long edge, long @Nullable [] moreTrees) {
        return root == RootIds.NONE
                ? new EngineTuple(origin, task, values)
                : new TrackedTuple(origin, task, values, root, edge, moreTrees);
    }

    /** Copies emitted values, so that the sender may reuse its list. For so few, a loop is quicker than toArray. */
    public static @Nullable Object[] copyOf(List<Object> emitted) {
        if (!(emitted instanceof ArrayList<Object> list)) {
            return emitted.toArray();
        }
        @Nullable Object[] values = new Object[list.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = list.get(i);
        }
        return values;
    }

    public final Origin origin() {
        return (Origin) source();
    }

    /** The task that it is for. */
    public final int task() {
        return task;
    }

    /** The values as they were emitted. Not to be changed. */
    public final @Nullable Object[] values() {
        return emitted();
    }

    /** Makes this tuple a sample of the time from execute to ack. */
    public final void stamp(long nowNanos) {
        stamp = (int) (nowNanos >> STAMP_SHIFT) | 1;
    }

    final void takeStampOf(EngineTuple other) {
        stamp = other.stamp;
    }

    /** The time since {@link #stamp}, or -1 if this tuple is not a sample. */
    public final long nanosSinceStamp() {
        return stamp == 0 ? -1 : (long) Math.max(0, (int) (System.nanoTime() >> STAMP_SHIFT) - stamp) << STAMP_SHIFT;
    }

    @Override
    public MessageId getMessageId() {
        return MessageId.makeUnanchored();
    }
}
