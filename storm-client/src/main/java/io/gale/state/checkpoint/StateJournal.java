package io.gale.state.checkpoint;

import org.apache.storm.spout.CheckPointState;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.state.State;

/** A journal in a provider's state. It has Storm's key and form, so a topology goes on where it stopped under Storm. */
final class StateJournal implements Journal {
    private static final String KEY = "__state";

    private final KeyValueState<String, CheckPointState> state;

    @SuppressWarnings("unchecked") // Nothing else writes this state.
    StateJournal(State state) {
        this.state = (KeyValueState<String, CheckPointState>) state;
    }

    @Override
    public CheckPointState recover() {
        return state.get(KEY, new CheckPointState(-1, CheckPointState.State.COMMITTED));
    }

    @Override
    public long begin(long committedTxid) {
        note(committedTxid + 1, CheckPointState.State.PREPARING);
        return committedTxid + 1;
    }

    @Override
    public boolean decide(long txid) {
        note(txid, CheckPointState.State.COMMITTING);
        return true;
    }

    @Override
    public void end(long committedTxid) {
        note(committedTxid, CheckPointState.State.COMMITTED);
    }

    private void note(long txid, CheckPointState.State phase) {
        state.put(KEY, new CheckPointState(txid, phase));
        state.commit();
    }
}
