package io.gale.streams.plan;

import io.gale.streams.run.Step;
import org.jspecify.annotations.Nullable;

/** Where the results of a node are, as the plan stands. */
sealed interface Flow {
    /** Whether equal keys are in one task, or will be when they arrive. */
    boolean keyed();

    /** Whether they come a window at a time. */
    boolean windowed();

    /** They are the results of a step, so another step of its stage can read them. */
    record Inside(Stage stage, Step step, Node node, boolean keyed) implements Flow {
        @Override
        public boolean windowed() {
            return stage.window != null;
        }

        /** Whether the values that an operation needs together are in one task. */
        boolean isTogether(boolean byKey) {
            return stage.hasOneTask() || (byKey && keyed);
        }
    }

    /**
     * They have to go to a new stage before anything can read them. That stage is made only if something does, so that
     * several changes of course in a row cost one hop.
     *
     * @param from where they are; null if they are a spout's tuples
     * @param node the node that produced them
     * @param cut the window that the new stage has
     */
    record Leaving(
            @Nullable Inside from,
            Node node,
            int tasks,
            boolean keyed,
            @Nullable Node cut) implements Flow {
        @Override
        public boolean windowed() {
            return cut != null;
        }
    }
}
