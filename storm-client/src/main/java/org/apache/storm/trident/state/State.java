package org.apache.storm.trident.state;

import org.jspecify.annotations.Nullable;

/** One partition of what batches commit to. It is told of a commit only if the batch has tuples for it. */
public interface State {
    /** Comes before a batch's update. The same txid comes again if the batch fails. It is null on a DRPC stream. */
    void beginCommit(@Nullable Long txid);

    /** Comes after a batch's update. */
    void commit(@Nullable Long txid);
}
