package org.apache.storm.trident.operation;

import java.util.List;

/** What an operation or a spout emits through, during the call that it was given to. */
public interface TridentCollector {
    /** Emits values. They are copied, so the list may be used again. */
    void emit(List<Object> values);

    /** Sends at once what has been emitted. Gale never needs it. */
    void flush();

    /** Keeps an error among those of the component. The batch goes on. */
    void reportError(Throwable t);
}
