package org.apache.storm.trident.operation;

import java.util.Map;

/** A {@link MultiReducer} with nothing to prepare or clean up. */
public abstract class BaseMultiReducer<T> implements MultiReducer<T> {
    private static final long serialVersionUID = 1L;

    @Override
    public void prepare(Map<String, Object> conf, TridentMultiReducerContext context) {}

    @Override
    public void cleanup() {}
}
