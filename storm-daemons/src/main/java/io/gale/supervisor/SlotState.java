package io.gale.supervisor;

import org.jspecify.annotations.Nullable;

/**
 * One slot's life, as a pure function from state, event and time to an action.
 *
 * <pre>
 * EMPTY -> FETCHING -> STARTING -> RUNNING -> STOPPING -> EMPTY
 *            ^  |         |           |
 *            |  v         v           v
 *            +--------- RESTING (after a failure)
 * </pre>
 *
 * @param topologyId empty while the slot is
 * @param since when the phase began
 * @param heardAt when the worker last reported, or was last acted on
 * @param failures how many workers in a row failed before they had run for long
 */
record SlotState(Phase phase, String topologyId, long since, long heardAt, int failures) {
    static final SlotState EMPTY = new SlotState(Phase.EMPTY, "", 0, 0, 0);

    /** A worker that has run for this long clears the slot's record of failures. */
    static final long STEADY_MILLIS = 30_000;

    static final long LONGEST_REST_MILLIS = 10_000;
    private static final long FIRST_REST_MILLIS = 250;

    enum Phase {
        EMPTY,
        FETCHING,
        STARTING,
        RUNNING,
        STOPPING,
        RESTING
    }

    enum Event {
        /** Time has passed, or the orders have changed. */
        LOOK,
        FETCHED,
        HEARD,
        /** The worker is gone, or could not be fetched or launched. */
        ENDED
    }

    enum Action {
        NONE,
        FETCH,
        LAUNCH,
        STOP,
        KILL
    }

    /** How long a worker may take to send its first report, to send the next, and to stop. */
    record Limits(long startMillis, long silenceMillis, long stopMillis) {}

    record Step(SlotState state, Action action) {}

    /** Returns the state of a slot whose worker outlived the previous supervisor. */
    static SlotState adopted(String topologyId, long now) {
        return new SlotState(Phase.RUNNING, topologyId, now, now, 0);
    }

    /** Returns what follows from an event, given the topology that Nimbus wants here, if any. */
    Step next(Event event, @Nullable String wanted, long now, Limits limits) {
        boolean stillWanted = topologyId.equals(wanted);
        return switch (phase) {
            case EMPTY -> begin(wanted, now);
            case FETCHING -> stillWanted ? whileFetching(event, now) : begin(wanted, now);
            case RESTING -> stillWanted ? whileResting(now) : begin(wanted, now);
            case STARTING, RUNNING -> {
                if (event == Event.ENDED) {
                    yield stillWanted ? failed(now) : begin(wanted, now);
                }
                yield stillWanted ? whileWorking(event, now, limits) : enter(Phase.STOPPING, now, Action.STOP);
            }
            case STOPPING -> event == Event.ENDED ? begin(wanted, now) : killAfter(limits.stopMillis(), now);
        };
    }

    /** The first failure costs no wait at all. */
    long restMillis() {
        return failures <= 1 ? 0 : Math.min(LONGEST_REST_MILLIS, FIRST_REST_MILLIS << Math.min(failures - 2, 16));
    }

    private static Step begin(@Nullable String wanted, long now) {
        return wanted == null
                ? new Step(EMPTY, Action.NONE)
                : new Step(new SlotState(Phase.FETCHING, wanted, now, now, 0), Action.FETCH);
    }

    private Step whileFetching(Event event, long now) {
        return switch (event) {
            case FETCHED -> enter(Phase.STARTING, now, Action.LAUNCH);
            case ENDED -> failed(now);
            case LOOK, HEARD -> new Step(this, Action.NONE);
        };
    }

    private Step whileWorking(Event event, long now, Limits limits) {
        if (event != Event.HEARD) {
            return killAfter(phase == Phase.STARTING ? limits.startMillis() : limits.silenceMillis(), now);
        }
        if (phase == Phase.STARTING) {
            return enter(Phase.RUNNING, now, Action.NONE);
        }
        return new Step(
                new SlotState(phase, topologyId, since, now, now - since >= STEADY_MILLIS ? 0 : failures), Action.NONE);
    }

    private Step whileResting(long now) {
        return now - since >= restMillis() ? enter(Phase.FETCHING, now, Action.FETCH) : new Step(this, Action.NONE);
    }

    private Step failed(long now) {
        return new SlotState(Phase.RESTING, topologyId, now, now, failures + 1).whileResting(now);
    }

    private Step killAfter(long silenceMillis, long now) {
        return now - heardAt > silenceMillis
                ? new Step(new SlotState(phase, topologyId, since, now, failures), Action.KILL)
                : new Step(this, Action.NONE);
    }

    private Step enter(Phase next, long now, Action action) {
        return new Step(new SlotState(next, topologyId, now, now, failures), action);
    }
}
