package org.apache.storm.trident.state;

import org.jspecify.annotations.Nullable;

/** A state that is only queried. */
public class ReadOnlyState implements State {
    @Override
    public void beginCommit(@Nullable Long txid) {
        throw refusal();
    }

    @Override
    public void commit(@Nullable Long txid) {
        throw refusal();
    }

    private static UnsupportedOperationException refusal() {
        return new UnsupportedOperationException("This state is read-only and does not support updates");
    }
}
