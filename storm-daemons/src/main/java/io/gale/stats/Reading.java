package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.generated.ComponentKind;
import io.gale.generated.ExecutorRecord;
import io.gale.generated.StatisticsWindow;
import io.gale.topology.TaskRange;
import org.jspecify.annotations.Nullable;

/**
 * What Nimbus knows of one executor.
 *
 * @param live its part of its worker's latest report, unless there is none or that is old
 * @param allTime what it did, and every earlier executor whose first task it now holds
 */
record Reading(
        TaskRange tasks,
        String component,
        ComponentKind kind,
        @Nullable WorkerAddress worker,
        @Nullable ExecutorRecord live,
        Tally allTime) {

    boolean hasFigures() {
        return live != null || allTime.nanos() > 0;
    }

    Tally in(StatisticsWindow window) {
        if (window == StatisticsWindow.ALL_TIME) {
            return allTime;
        }
        return live == null ? Tally.NOTHING : History.read(live, window);
    }
}
