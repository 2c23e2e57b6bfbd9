package org.apache.storm.topology;

import org.apache.storm.state.State;

/** A component whose state is saved by checkpoints. An exception from one of these fails that checkpoint only. */
public interface IStatefulComponent<T extends State> extends IComponent {
    /** Hands over the state as it was last committed. Called once, after {@code prepare} and before any input. */
    void initState(T state);

    /** Called just before the state commits a transaction. */
    void preCommit(long txid);

    /** Called just before the state prepares a transaction. What this puts in the state is part of it. */
    void prePrepare(long txid);

    /** Called just before the state goes back to its last commit. */
    void preRollback();
}
