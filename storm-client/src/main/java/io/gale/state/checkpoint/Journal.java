package io.gale.state.checkpoint;

import java.io.IOException;
import org.apache.storm.spout.CheckPointState;

/** Where the checkpoint spout notes what it has decided, for its successor. A call that throws may be repeated. */
interface Journal {
    /** Returns where the spout's predecessor stood. */
    CheckPointState recover() throws IOException;

    /** Notes that the checkpoint after this one begins, and returns its txid. */
    long begin(long committedTxid) throws IOException;

    /** Decides that a checkpoint, which all have prepared, is to be committed. Returns false if it is too late. */
    boolean decide(long txid) throws IOException;

    /** Notes that every task stands at this checkpoint. */
    void end(long committedTxid) throws IOException;
}
