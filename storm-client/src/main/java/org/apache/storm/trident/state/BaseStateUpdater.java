package org.apache.storm.trident.state;

import org.apache.storm.trident.operation.BaseOperation;

/** A {@link StateUpdater} with nothing to prepare or clean up. */
public abstract class BaseStateUpdater<S extends State> extends BaseOperation implements StateUpdater<S> {
    private static final long serialVersionUID = 1L;
}
