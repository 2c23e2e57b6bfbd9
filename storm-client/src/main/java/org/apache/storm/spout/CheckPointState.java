package org.apache.storm.spout;

/** Where the checkpoint spout stands. A state provider stores it under this class's name, with these fields. */
public class CheckPointState {
    private final long txid;
    private final State state;

    /** How far the checkpoint has come. The order is part of the stored form. */
    public enum State {
        COMMITTED,
        COMMITTING,
        PREPARING
    }

    public CheckPointState(long txid, State state) {
        this.txid = txid;
        this.state = state;
    }

    /** Returns the checkpoint's number. */
    public long getTxid() {
        return txid;
    }

    /** Returns how far it has come. */
    public State getState() {
        return state;
    }

    @Override
    public String toString() {
        return "CheckPointState{txid=" + txid + ", state=" + state + "}";
    }
}
