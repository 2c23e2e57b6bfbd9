package org.apache.storm.trident.operation;

/** An {@link Aggregator} with nothing to prepare or clean up. */
public abstract class BaseAggregator<T> extends BaseOperation implements Aggregator<T> {
    private static final long serialVersionUID = 1L;
}
