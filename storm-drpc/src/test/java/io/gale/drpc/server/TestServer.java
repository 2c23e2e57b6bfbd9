package io.gale.drpc.server;

import io.gale.client.Endpoints;
import io.gale.drpc.Feed;
import io.gale.drpc.Outcomes;
import io.gale.drpc.RequestSource;
import io.gale.drpc.ReturnInfo;
import io.gale.drpc.ServerAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server on free ports, with callers and functions that are closed after each test. */
final class TestServer implements AfterEachCallback {
    static final String HOST = "127.0.0.1";

    private final Map<String, Object> conf =
            new ConcurrentHashMap<>(Map.of("drpc.port", 0, "drpc.invocations.port", 0, "drpc.http.port", 0));
    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private DrpcServer server;

    TestServer with(String key, Object value) {
        conf.put(key, value);
        return this;
    }

    /** Starts the server when it is first needed. */
    DrpcServer get() {
        if (server == null) {
            start();
        }
        return server;
    }

    /** Starts a server on the ports of the one before, if there was one. */
    void start() {
        try {
            server = DrpcServer.start(conf);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        open.push(server);
        with("drpc.port", server.port()).with("drpc.invocations.port", server.invocationsPort());
    }

    ServerAddress address() {
        return new ServerAddress(HOST, get().invocationsPort());
    }

    DRPCClient client() throws TException {
        return closedLater(new DRPCClient(HOST, get().port()));
    }

    /** Speaks to the invocations port as Storm's spouts and bolts do. */
    DistributedRPCInvocations.Client poller() throws TException {
        return new DistributedRPCInvocations.Client(closedLater(Endpoints.open(Map.of(), HOST, get().invocationsPort()))
                .protocol());
    }

    /** Subscribes as a spout does that has the server's settings, and so its key. */
    RequestSource subscribe(String function, Runnable wake) {
        return closedLater(RequestSource.open(conf, address(), function, wake, Throwable::printStackTrace));
    }

    /** Serves a function through the same links as a topology. An IllegalArgumentException fails the request. */
    void serve(String function, UnaryOperator<String> body) {
        Semaphore work = new Semaphore(0);
        RequestSource source = subscribe(function, work::release);
        Outcomes outcomes = closedLater(new Outcomes(conf));
        Thread task = new Thread(() -> {
            try {
                while (true) {
                    work.acquire();
                    answerAll(source, outcomes, body);
                }
            } catch (InterruptedException stopped) {
                // The test is over.
            }
        });
        task.start();
        open.push(task::interrupt);
    }

    <T extends AutoCloseable> T closedLater(T resource) {
        open.push(resource);
        return resource;
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    private static void answerAll(RequestSource source, Outcomes outcomes, UnaryOperator<String> body) {
        Feed feed = source.feed();
        if (feed == null) {
            return;
        }
        for (DRPCRequest request = feed.poll(); request != null; request = feed.poll()) {
            ReturnInfo returnInfo = new ReturnInfo(request.get_request_id(), source.server());
            try {
                outcomes.answer(returnInfo, body.apply(request.get_func_args()), trouble -> {});
            } catch (IllegalArgumentException e) {
                outcomes.fail(returnInfo, e.getMessage(), trouble -> {});
            }
        }
        feed.request(64);
    }
}
