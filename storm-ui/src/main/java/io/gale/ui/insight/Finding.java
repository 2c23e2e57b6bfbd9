package io.gale.ui.insight;

import io.gale.ui.view.Tone;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an operator should know of a topology.
 *
 * @param label a word or two
 * @param text a sentence or two
 * @param component the one that it is about
 */
public record Finding(
        Tone tone,
        String label,
        String text,
        Step step,
        @Nullable String component) {

    /** What to do about it. */
    public enum Step {
        NONE,
        /** Carry out the rebalance that Nimbus suggests. */
        REBALANCE,
        SEE_COMPONENT,
        SEE_ERRORS,
        SEE_WORKERS
    }

    Finding(Tone tone, String label, String text, Step step) {
        this(tone, label, text, step, null);
    }
}
