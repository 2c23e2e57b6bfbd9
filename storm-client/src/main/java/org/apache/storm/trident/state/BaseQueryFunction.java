package org.apache.storm.trident.state;

import org.apache.storm.trident.operation.BaseOperation;

/** A {@link QueryFunction} with nothing to prepare or clean up. */
public abstract class BaseQueryFunction<S extends State, T> extends BaseOperation implements QueryFunction<S, T> {
    private static final long serialVersionUID = 1L;
}
