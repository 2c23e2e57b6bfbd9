package io.gale.window;

/** Hears what {@link Windows} do, on the thread that drives them. It must not call back into them. */
public interface WindowListener<T> {
    /** An element was accepted. This comes before any window that holds it. */
    default void entered(Stamped<T> entry) {}

    /** A window is complete. It is never empty. */
    void fired(Pane<T> window);

    /** An element has left, and will be in no further window. Said once of each, oldest first. */
    void released(Stamped<T> entry);
}
