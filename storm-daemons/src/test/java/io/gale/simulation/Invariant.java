package io.gale.simulation;

import java.util.Arrays;

/** What the control plane promises, by the names that a failed simulation prints. */
public enum Invariant {
    // At every step, whatever the faults.
    NO_SLOT_HELD_TWICE,
    NO_EXECUTOR_PLACED_TWICE,
    PLACED_EXECUTORS_ARE_OF_THE_SHAPE,
    EPOCHS_ONLY_GROW,
    AN_EPOCH_IS_ONE_ASSIGNMENT,
    NO_WRITE_IS_OVERWRITTEN_UNSEEN,
    A_DEPOSED_LEADER_WRITES_NOTHING,
    WORKERS_HEAR_ONLY_WHAT_IS_STORED,
    NO_NODE_OUTGROWS_ZOOKEEPER,
    NO_ACKNOWLEDGED_SUBMIT_IS_LOST,
    NO_REBALANCE_IS_DROPPED,
    NO_KILL_IS_UNDONE,
    ONLY_THE_SILENT_LOSE_WORK_WITHOUT_A_HANDOVER,
    ONE_WORKER_IN_A_SLOT,
    NO_PAUSE_OUTLASTS_ITS_LEADER,
    THE_SCHEDULER_TAKES_EVERY_QUESTION,

    // While there are commands, but no faults.
    NO_SWITCH_BEFORE_THE_DRAIN,
    NO_RESUME_BEFORE_ALL_HAVE_SWITCHED,
    A_PAUSE_IS_UNDER_A_SECOND,
    NO_WORKER_FAILS_BY_ITSELF,

    // While only the control plane has faults.
    NOTHING_HEALTHY_MOVES_OR_RESTARTS,
    A_REBALANCE_MOVES_THINGS_ONCE,

    // Once the faults have stopped.
    A_NIMBUS_LEADS,
    THE_KILLED_ARE_GONE,
    NO_HANDOVER_HANGS,
    EVERY_EXECUTOR_RUNS_ONCE,
    EVERY_TOPOLOGY_HAS_ITS_WORKERS,
    NO_WORKER_IS_LEFT_OVER,
    NO_SPOUT_STAYS_PAUSED,
    WORKERS_HAVE_THE_SETTINGS_IN_FORCE,
    A_STEADY_CLUSTER_WRITES_NOTHING;

    /** Throws unless it holds. The evidence is turned into text only then. */
    public void check(boolean holds, Object... evidence) {
        if (!holds) {
            throw new Broken(name() + " " + Arrays.toString(evidence));
        }
    }

    static final class Broken extends AssertionError {
        private static final long serialVersionUID = 1;

        Broken(String message) {
            super(message);
        }
    }
}
