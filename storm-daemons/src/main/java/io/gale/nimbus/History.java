package io.gale.nimbus;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Handover;
import io.gale.cluster.TopologyRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells Nimbus's log what a change of a record means. */
final class History {
    private static final Logger LOG = LoggerFactory.getLogger(History.class);

    private History() {}

    static void log(@Nullable TopologyRecord before, TopologyRecord after) {
        String id = after.id();
        if (before == null) {
            LOG.info("Accepted {} from {}", id, after.submission().owner());
            return;
        }
        if (after.isKilled() && !before.isKilled()) {
            LOG.info("Killed {}", id);
        } else if (after.active() != before.active()) {
            LOG.info("{} {}", after.active() ? "Activated" : "Deactivated", id);
        }
        Assignment assignment = after.assignment();
        if (assignment.epoch() != before.assignment().epoch()) {
            List<String> workers =
                    assignment.workers().stream().map(AssignedWorker::address).toList();
            LOG.info("Assigned {} to {}, epoch {}", id, workers, assignment.epoch());
        }
        Handover handover = after.handover();
        if (handover != null && !handover.equals(before.handover())) {
            String detail = switch (handover.step()) {
                case RESUME -> " after " + handover.pauseMillis() + " ms";
                case CALLED_OFF -> ". " + String.join(" ", handover.notes());
                default -> "";
            };
            LOG.info("Handover of {} to epoch {}: {}{}", id, handover.to().epoch(), handover.step(), detail);
        }
    }
}
