package io.gale.state.checkpoint;

import org.apache.storm.state.KeyValueState;

/** A stateful bolt that keeps its windows in a second state, which is checkpointed together with the user's. */
public interface WindowKeeper {
    /** Takes up the windows as this state has them. Called after {@code initState}, and after every rollback. */
    void restoreWindows(KeyValueState<String, String> state);
}
