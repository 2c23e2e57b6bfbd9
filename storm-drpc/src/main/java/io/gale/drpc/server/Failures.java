package io.gale.drpc.server;

import static org.apache.storm.generated.DRPCExceptionType.FAILED_REQUEST;
import static org.apache.storm.generated.DRPCExceptionType.INTERNAL_ERROR;
import static org.apache.storm.generated.DRPCExceptionType.SERVER_SHUTDOWN;
import static org.apache.storm.generated.DRPCExceptionType.SERVER_TIMEOUT;

import io.gale.drpc.Limits;
import org.apache.storm.generated.DRPCExceptionType;
import org.apache.storm.generated.DRPCExecutionException;

/** Everything that a caller can be told in place of a result. Where Storm has the case, its words come first. */
final class Failures {
    /** Thrift's types have no word for this; HTTP has. */
    static final class Overloaded extends DRPCExecutionException {
        private static final long serialVersionUID = 1;

        private Overloaded(String message) {
            super(message);
            set_type(INTERNAL_ERROR);
        }
    }

    private Failures() {}

    static DRPCExecutionException failed(String message) {
        return of(FAILED_REQUEST, message);
    }

    static DRPCExecutionException badFunctionName() {
        return failed(Limits.FUNCTION_RULE);
    }

    static DRPCExecutionException noArgument() {
        return failed("The argument is null. Pass an empty string if the function needs none.");
    }

    static DRPCExecutionException argumentTooLong(BrokerSettings settings) {
        return failed("The argument is longer than the limit of " + settings.argumentBytes()
                + " bytes. Send less, or raise drpc.max_buffer_size on the server.");
    }

    static DRPCExecutionException tooManyWaiting(BrokerSettings settings) {
        return new Overloaded(settings.waitingRequests() + " requests are already waiting. Try again later, or raise "
                + BrokerSettings.MAX_WAITING + " on the server.");
    }

    static DRPCExecutionException tooMuchWaiting() {
        return new Overloaded("The arguments of waiting requests fill a quarter of the server's heap."
                + " Try again later, or raise -Xmx in drpc.childopts.");
    }

    static DRPCExecutionException timedOut(BrokerSettings settings) {
        return of(
                SERVER_TIMEOUT,
                "Timed Out: no result within " + settings.timeout().toSeconds() + " s (drpc.request.timeout.secs).");
    }

    static DRPCExecutionException unserved(String function, BrokerSettings settings) {
        return of(
                SERVER_TIMEOUT,
                "Timed Out: nothing serves the function '" + function + "'. No spout asked for it within "
                        + settings.patience().toSeconds()
                        + " s. Check the name, that its topology runs, and that its drpc.servers names this server.");
    }

    static DRPCExecutionException spoutGone() {
        return failed("Request failed: the spout that took it has stopped or lost its connection.");
    }

    static DRPCExecutionException nullResult() {
        return of(INTERNAL_ERROR, "The function's result is null.");
    }

    static DRPCExecutionException shuttingDown() {
        return of(SERVER_SHUTDOWN, "Server Shutting Down");
    }

    static DRPCExecutionException abandoned() {
        return of(INTERNAL_ERROR, "The caller stopped waiting.");
    }

    private static DRPCExecutionException of(DRPCExceptionType type, String message) {
        DRPCExecutionException failure = new DRPCExecutionException(message);
        failure.set_type(type);
        return failure;
    }
}
