package io.gale.client;

import org.apache.storm.thrift.transport.TTransportException;

/** The two ends of a link do not share a key, so trying again is of no use. The message gives the way out. */
public final class KeyMismatchException extends TTransportException {
    private static final long serialVersionUID = 1;

    KeyMismatchException(String message) {
        super(NOT_OPEN, message);
    }
}
