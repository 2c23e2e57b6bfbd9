package org.apache.storm.streams.operations;

/** Prints each value on a line of standard output, which on a cluster is the worker's log. */
public class PrintConsumer<T> implements Consumer<T> {
    private static final long serialVersionUID = 1L;

    @Override
    public void accept(T input) {
        System.out.println(input);
    }
}
