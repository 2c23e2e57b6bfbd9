package io.gale.trident.operator;

/** Where a step's rows go. */
public interface Sink {
    /** Passes a row through all that is fused behind the step, before it returns. */
    void accept(Object[] row);

    /** Keeps an error among those of the component. */
    void reportError(Throwable error);
}
