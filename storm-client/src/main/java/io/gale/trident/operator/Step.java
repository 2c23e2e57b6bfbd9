package io.gale.trident.operator;

/** One operator's work on one try at a batch. A step that is dropped unfinished leaves no trace. */
public interface Step {
    /** Takes a row of the input at that index. */
    void accept(int input, Object[] row);

    /** Every input has ended. */
    default void finish() {}
}
