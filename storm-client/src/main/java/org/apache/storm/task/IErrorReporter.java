package org.apache.storm.task;

/** Takes errors that should be seen but need not stop anything. */
public interface IErrorReporter {
    /** Logs the error and keeps it among the component's latest. It fails no tuple. */
    void reportError(Throwable error);
}
