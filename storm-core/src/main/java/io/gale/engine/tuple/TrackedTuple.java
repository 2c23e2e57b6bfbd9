package io.gale.engine.tuple;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.tuple.MessageId;
import org.jspecify.annotations.Nullable;

/** A tuple in one or more trees. What changes in it is guarded by the outbox lock of the executor that got it. */
public final class TrackedTuple extends EngineTuple {
    private static final Object[] NO_VALUES = {};

    private final long root;
    private final long edge;
    private final long @Nullable [] moreTrees;

    private long children;
    private boolean settled;
    private boolean held;

    TrackedTuple(
            Origin origin, int task, @Nullable Object[] values, long root, long edge, long @Nullable [] moreTrees) {
        super(origin, task, values);
        this.root = root;
        this.edge = edge;
        this.moreTrees = moreTrees;
    }

    /** Makes a tuple from the root and edge of each of its trees, in turn. */
    public static TrackedTuple inTrees(Origin origin, int task, @Nullable Object[] values, long[] trees) {
        return new TrackedTuple(
                origin,
                task,
                values,
                trees[0],
                trees[1],
                trees.length == 2 ? null : Arrays.copyOfRange(trees, 2, trees.length));
    }

    /** How many trees it is in. */
    public int trees() {
        return moreTrees == null ? 1 : 1 + moreTrees.length / 2;
    }

    public long root(int tree) {
        return tree == 0 ? root : Objects.requireNonNull(moreTrees)[2 * tree - 2];
    }

    public long edge(int tree) {
        return tree == 0 ? edge : Objects.requireNonNull(moreTrees)[2 * tree - 1];
    }

    /** The root and edge of each tree but the first, in turn. */
    public long @Nullable [] moreTrees() {
        return moreTrees;
    }

    /** Records the XOR of the edges to new children, which this tuple's ack will announce. */
    public void addChildren(long edges) {
        children ^= edges;
    }

    /** What acking this tuple tells a tree's acker: its own edge closes, and those of its children open. */
    public long ackValue(int tree) {
        return edge(tree) ^ children;
    }

    /** Whether it was acked or failed. */
    public boolean isSettled() {
        return settled;
    }

    public void settle() {
        settled = true;
    }

    /** Settles this tuple in silence, and returns one without values that takes its place in the trees. */
    public TrackedTuple handOver() {
        TrackedTuple successor = new TrackedTuple(origin(), task(), NO_VALUES, root, edge, moreTrees);
        successor.takeStampOf(this);
        successor.children = children;
        successor.held = held;
        settled = true;
        return successor;
    }

    /** Whether {@code execute} returned with it still unsettled. */
    public boolean isHeld() {
        return held;
    }

    public void hold() {
        held = true;
    }

    @Override
    public MessageId getMessageId() {
        Map<Long, Long> edges = new HashMap<>();
        for (int tree = 0; tree < trees(); tree++) {
            edges.put(root(tree), edge(tree));
        }
        return MessageId.makeId(edges);
    }
}
