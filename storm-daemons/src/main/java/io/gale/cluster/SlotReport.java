package io.gale.cluster;

import org.jspecify.annotations.Nullable;

/**
 * A slot that is in use.
 *
 * @param status null unless its worker runs
 * @param failures how many of its workers in a row failed soon after their launch
 * @param problem the latest failure, in one line
 */
public record SlotReport(
        int port, String topologyId, @Nullable WorkerStatus status, int failures, String problem) {
    /** Returns whether this is more than one mishap. */
    public boolean keepsFailing() {
        return failures >= 3;
    }
}
