package io.gale.engine.net;

import io.gale.engine.flow.ExecutorLoad;
import io.gale.engine.flow.Frame;
import io.gale.topology.TaskRange;
import java.net.InetSocketAddress;
import java.util.Map;

/** What the transport tells its worker. All calls come on the event loop, and must not block. */
public interface Peers {
    /** A frame has arrived. Releasing it returns its credit. */
    void received(TaskRange addressee, long sendersEpoch, Frame frame);

    /** A frame was never sent, because the worker that it was for has left the placement. */
    void undeliverable(TaskRange addressee, Frame frame);

    /** How many tuples one peer may have outstanding towards an executor of this worker. */
    int shareOf(TaskRange executor);

    void loadsReceived(Map<TaskRange, ExecutorLoad> loads);

    /** The link to a peer is up. If {@code restarted}, it is a new process, and what the old one had is gone. */
    void linkUp(InetSocketAddress peer, boolean restarted);

    void linkDown(InetSocketAddress peer);

    /** A peer has another key or wire version. This is told once, until its link has been up again. */
    void mismatched(Exception why);

    /** A peer with a newer placement does not count this worker in. */
    void evicted();

    /** The transport itself has failed, and may have lost count of its frames. */
    void broke(Throwable error);
}
