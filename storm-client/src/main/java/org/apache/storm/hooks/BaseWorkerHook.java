package org.apache.storm.hooks;

import java.io.Serializable;

/** A worker hook that does nothing until overridden. */
public class BaseWorkerHook implements IWorkerHook, Serializable {
    private static final long serialVersionUID = 2589466485198339529L;

    @Override
    public void shutdown() {}
}
