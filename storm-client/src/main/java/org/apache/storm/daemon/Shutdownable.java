package org.apache.storm.daemon;

/** A service that can be stopped. */
public interface Shutdownable {
    /** Stops the service and releases what it holds. */
    void shutdown();
}
