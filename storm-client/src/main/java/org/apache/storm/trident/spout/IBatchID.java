package org.apache.storm.trident.spout;

/** Identifies one try at a batch. */
public interface IBatchID {
    /** What is the same in every try. */
    Object getId();

    /** What rises with each try. */
    int getAttemptId();
}
