package org.apache.storm.trident.operation;

/** A {@link Filter} with nothing to prepare or clean up. */
public abstract class BaseFilter extends BaseOperation implements Filter {
    private static final long serialVersionUID = 1L;
}
