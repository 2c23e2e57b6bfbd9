package io.gale.nimbus;

import io.gale.generated.UnavailableException;
import java.io.IOException;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;

/** What a client is told when a call fails. */
final class Refusals {
    interface Io<T> {
        T run() throws IOException, TException;
    }

    interface IoAction {
        void run() throws IOException, TException;
    }

    private Refusals() {}

    /** Thrift's calls cannot throw an IOException, so it becomes an {@link UnavailableException}. */
    static <T> T get(Io<T> call) throws TException {
        try {
            return call.run();
        } catch (IOException e) {
            throw new UnavailableException(e.getMessage() == null ? e.toString() : e.getMessage());
        }
    }

    static void run(IoAction action) throws TException {
        get(() -> {
            action.run();
            return true;
        });
    }

    /**
     * Returns the form in which a refusal travels if its call does not declare it: Storm's calls cannot be made to
     * declare more. The type tells a client whether the call itself is wrong, or may succeed later or with another Nimbus.
     */
    static TApplicationException undeclared(TException refusal) {
        int type = refusal instanceof UnavailableException
                ? TApplicationException.UNKNOWN
                : TApplicationException.PROTOCOL_ERROR;
        return new TApplicationException(type, refusal.getMessage());
    }
}
