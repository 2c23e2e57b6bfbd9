package org.apache.storm.streams.operations;

/** Makes the result of a join from two values with equal keys. */
public interface ValueJoiner<V1, V2, R> extends Operation {
    /** The result. In an outer join, the side without a match is null. */
    R apply(V1 value1, V2 value2);
}
