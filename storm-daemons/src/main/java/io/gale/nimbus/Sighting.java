package io.gale.nimbus;

import io.gale.cluster.SlotReport;
import io.gale.cluster.WorkerStatus;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an assigned worker.
 *
 * @param lost its slot has been given up on
 * @param slot the latest report, if there is one for this topology
 */
record Sighting(boolean lost, @Nullable SlotReport slot) {
    Optional<WorkerStatus> status() {
        return Optional.ofNullable(slot).map(SlotReport::status);
    }

    boolean keepsFailing() {
        return slot != null && slot.keepsFailing();
    }

    /** Returns whether it ran and has ended, and no other runs yet. */
    boolean isDown() {
        return slot != null && slot.status() == null && slot.failures() > 0;
    }

    /** Returns whether there is no point in waiting for it. */
    boolean isHopeless() {
        return keepsFailing() && isDown();
    }

    String problem() {
        return slot == null ? "" : slot.problem();
    }
}
