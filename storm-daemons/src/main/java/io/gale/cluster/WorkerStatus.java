package io.gale.cluster;

import org.jspecify.annotations.Nullable;

/**
 * How a worker is doing.
 *
 * @param activity changes whenever it has handled a tuple
 * @param finished its part of the current step of a handover, once that is done
 */
public record WorkerStatus(
        long uptimeMillis, long activity, @Nullable FinishedStep finished) {
    /**
     * A step that a worker has done its part of.
     *
     * @param epoch of the assignment that the handover leads to
     */
    public record FinishedStep(long epoch, Handover.Step step, int poll) {}
}
