package org.apache.storm.trident.operation;

import java.util.Map;

/** An operation with nothing to prepare or clean up. */
public class BaseOperation implements Operation {
    private static final long serialVersionUID = 1L;

    @Override
    public void prepare(Map<String, Object> conf, TridentOperationContext context) {}

    @Override
    public void cleanup() {}
}
