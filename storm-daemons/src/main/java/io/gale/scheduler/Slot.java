package io.gale.scheduler;

/** A place for one worker: a port of a supervisor. */
public record Slot(String supervisorId, int port) {
    @Override
    public String toString() {
        return supervisorId + ":" + port;
    }
}
