package org.apache.storm.state;

/** What a stateful bolt keeps. Checkpoints call these methods; the bolt itself need not. */
public interface State {
    /** Sets aside the changes so far as those of this transaction. Later changes belong to the next. */
    void prepareCommit(long txid);

    /** Makes the prepared changes final. After a failure it may be called again, also on a new instance. */
    void commit(long txid);

    /** Makes all changes so far final, in one step. */
    void commit();

    /** Discards all changes that are not committed, prepared or not. */
    void rollback();
}
