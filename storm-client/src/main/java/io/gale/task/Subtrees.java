package io.gale.task;

import java.util.Optional;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/**
 * Lets a bolt task start tuple trees of its own, and hear how they end. An emit that is anchored to many inputs joins
 * the tree of each, and so does all that follows from it. A bolt can instead anchor to one subtree, and pass its
 * outcome on to those inputs.
 */
public interface Subtrees {
    /** The name of the task data under which the engine leaves this. */
    String TASK_DATA = "__subtrees";

    /** Those of a bolt task; none if the topology has no ackers. */
    static Optional<Subtrees> of(TopologyContext context) {
        return context.getTaskData(TASK_DATA) instanceof Subtrees subtrees ? Optional.of(subtrees) : Optional.empty();
    }

    /** Whether an input is in any tree. Cheap. */
    boolean isTracked(Tuple input);

    /** The most trees that a spout may have open if it has no {@code topology.max.spout.pending}. */
    int spoutTreeLimit();

    /** Starts a tree, and returns the tuple to anchor to. Any thread may call this. */
    Tuple open(Outcome outcome);

    /** Says that nothing more will be anchored to what {@link #open} returned. Only then can its tree complete. */
    void close(Tuple anchor);

    /** Is told on the task's thread, between its calls of {@code execute}. It ends once, unless the task ends first. */
    interface Outcome {
        /** Every tuple of the tree was acked. */
        void completed();

        /** A tuple of the tree was failed, or nothing was heard of it for at least twice the message timeout. */
        void failed();

        /** A bolt has reset the timeout of a tuple of the tree. */
        void renewed();
    }
}
