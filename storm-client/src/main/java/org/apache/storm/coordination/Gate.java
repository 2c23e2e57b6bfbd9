package org.apache.storm.coordination;

import java.util.ArrayList;
import java.util.List;

/** Holds actions back until it is opened. Unlike a future, it lets their exceptions through. Thread-safe. */
final class Gate {
    private final List<Runnable> waiting = new ArrayList<>();
    private boolean open;

    /** Runs the action now if the gate is open, and otherwise on the thread that opens it. */
    void then(Runnable action) {
        synchronized (this) {
            if (!open) {
                waiting.add(action);
                return;
            }
        }
        action.run();
    }

    /** Called once. */
    void open() {
        synchronized (this) {
            open = true;
        }
        waiting.forEach(Runnable::run);
        waiting.clear();
    }
}
