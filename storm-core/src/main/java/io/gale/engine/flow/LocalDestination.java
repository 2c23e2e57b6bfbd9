package io.gale.engine.flow;

import io.gale.topology.TaskRange;

/** An executor of this worker. */
public record LocalDestination(TaskRange tasks, Window window, Inbox inbox) implements Destination {
    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public void put(Batch batch) {
        batch.owe(window);
        inbox.put(batch);
    }
}
