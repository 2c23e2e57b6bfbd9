package io.gale.drpc;

import io.gale.generated.Outcome;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One task's way to tell servers how requests ended. It connects when first needed. Thread-safe.
 */
public final class Outcomes implements AutoCloseable {
    private static final int MAX_FAILURE_CHARS = 4096;

    private final Map<String, Object> conf;
    private final Map<ServerAddress, ResultLink> links = new ConcurrentHashMap<>();

    /** Takes the settings with which to connect. */
    public Outcomes(Map<String, Object> conf) {
        this.conf = conf;
    }

    /** Answers a request. A result that is too long for a frame fails it instead. */
    public void answer(ReturnInfo request, @Nullable String result, Receipt receipt) {
        if (result != null && Limits.exceeds(result, Limits.TEXT_BYTES)) {
            fail(request, "Request failed: its result is over the limit of " + Limits.TEXT_BYTES + " bytes.", receipt);
            return;
        }
        Outcome outcome = new Outcome(request.id());
        outcome.set_result(result);
        send(request.server(), outcome, receipt);
    }

    /** Fails a request with a message for its caller. */
    public void fail(ReturnInfo request, String message, Receipt receipt) {
        Outcome outcome = new Outcome(request.id());
        outcome.set_failure(message.length() > MAX_FAILURE_CHARS ? message.substring(0, MAX_FAILURE_CHARS) : message);
        send(request.server(), outcome, receipt);
    }

    @Override
    public void close() {
        links.values().forEach(ResultLink::close);
    }

    private void send(ServerAddress address, Outcome outcome, Receipt receipt) {
        if (!address.isLocal()) {
            links.computeIfAbsent(address, remote -> new ResultLink(conf, remote))
                    .send(outcome, receipt);
            return;
        }
        LocalServer server = LocalServers.find(address.host());
        if (server == null) {
            receipt.accept(new IOException(address + " is closed."));
        } else {
            server.settle(outcome);
            receipt.accept(null);
        }
    }
}
