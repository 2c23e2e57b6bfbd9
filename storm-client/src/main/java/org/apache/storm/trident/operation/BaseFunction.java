package org.apache.storm.trident.operation;

/** A {@link Function} with nothing to prepare or clean up. */
public abstract class BaseFunction extends BaseOperation implements Function {
    private static final long serialVersionUID = 1L;
}
