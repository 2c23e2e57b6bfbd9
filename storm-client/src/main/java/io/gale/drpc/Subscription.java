package io.gale.drpc;

import java.util.List;

/** One spout task's offer to serve a function. Thread-safe. */
public interface Subscription extends AutoCloseable {
    /** Lets the server hand over requests until it has handed over this many since the subscription began. */
    void demand(long total);

    /** Puts requests that were handed over but not emitted back in their queue. */
    void giveBack(List<String> ids);

    /** Ends the offer. The unanswered requests that it took fail, since no spout watches over them any more. */
    @Override
    void close();
}
