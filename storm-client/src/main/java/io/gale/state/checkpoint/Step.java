package io.gale.state.checkpoint;

/** What the checkpoint spout asks of all tasks. A task says yes by acking, and no by failing. */
enum Step {
    /** Load your state if you have not. The txid is the last committed. */
    INITSTATE,
    /** The same, from a spout that is new and cannot know what was lost with its predecessor. */
    RECOVER,
    PREPARE,
    /** Nimbus has not taken the checkpoint. Have you prepared it, so that it can be tried again? */
    HOLD,
    /** Hand in what you have prepared, under this new txid. */
    RESEND,
    COMMIT,
    ROLLBACK,
    /** The topology is deactivated or paused. Have you committed everything? */
    REST,
    /** A checkpoint is delayed or slow. Keep the tuples that wait for it from timing out. */
    WAIT;

    /** Whether a yes means that Nimbus has the task's changes. */
    boolean handsIn() {
        return this == PREPARE || this == RESEND;
    }

    /** Whether a yes lets a checkpoint go ahead. A task that is new says no. */
    boolean isVote() {
        return this == PREPARE || this == HOLD || this == RESEND;
    }
}
