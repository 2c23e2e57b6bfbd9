package io.gale.drpc.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gale.config.ConfigFiles;
import io.gale.config.Settings;
import io.gale.drpc.LocalServer;
import io.gale.drpc.Subscription;
import io.gale.generated.Outcome;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DRPCRequest;
import org.jspecify.annotations.Nullable;

/** The broker behind {@code LocalDRPC}. Its callers block anyway, so they also watch the clock for it. */
public final class InProcessServer implements LocalServer {
    private final Broker broker = new Broker(BrokerSettings.of(new Settings(ConfigFiles.load())), System::nanoTime);

    /** Called by the service loader. */
    public InProcessServer() {}

    @Override
    public String execute(String function, String args) throws DRPCExecutionException {
        BlockedCaller caller = new BlockedCaller();
        String id = broker.submit(function, args, caller);
        try {
            while (!caller.ended.await(Broker.EXPIRY_PERIOD_MILLIS, MILLISECONDS)) {
                broker.expire();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            broker.failRequestV2(id, Failures.abandoned());
        }
        if (caller.failure != null) {
            caller.failure.fillInStackTrace();
            throw caller.failure;
        }
        return caller.result;
    }

    @Override
    public Subscription subscribe(String function, Consumer<DRPCRequest> receiver) {
        return broker.subscribe(function, receiver);
    }

    @Override
    public void settle(Outcome outcome) {
        broker.settle(outcome);
    }

    @Override
    public DRPCRequest fetchRequest(String function) {
        return broker.fetchRequest(function);
    }

    @Override
    public void result(String id, String result) {
        broker.result(id, result);
    }

    @Override
    public void failRequest(String id) {
        broker.failRequest(id);
    }

    @Override
    public void failRequestV2(String id, DRPCExecutionException failure) {
        broker.failRequestV2(id, failure);
    }

    @Override
    public void close() {
        broker.close();
    }

    private static final class BlockedCaller implements Caller {
        final CountDownLatch ended = new CountDownLatch(1);
        String result = "";

        @Nullable
        DRPCExecutionException failure;

        @Override
        public void answer(String result) {
            this.result = result;
            ended.countDown();
        }

        @Override
        public void fail(DRPCExecutionException failure) {
            this.failure = failure;
            ended.countDown();
        }
    }
}
