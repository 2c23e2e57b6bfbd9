package io.gale.engine.flow;

import io.gale.topology.TaskRange;

/** An executor, as the senders of this worker see it. */
public interface Destination {
    TaskRange tasks();

    /** Whether it is in another worker, and so takes only frames. */
    boolean isRemote();

    Window window();

    /** Sends a batch that has been counted in the window. Any thread may call this, and it does not block. */
    void put(Batch batch);
}
