package org.apache.storm.streams.operations;

/** Does something with a value. */
public interface Consumer<T> extends Operation {
    /** Takes one value. */
    void accept(T input);
}
