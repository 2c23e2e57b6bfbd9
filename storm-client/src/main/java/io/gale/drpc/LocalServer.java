package io.gale.drpc;

import io.gale.generated.Outcome;
import java.util.function.Consumer;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.generated.DistributedRPCInvocations;

/** The service behind {@code LocalDRPC}. Thread-safe. */
public interface LocalServer extends DistributedRPC.Iface, DistributedRPCInvocations.Iface, AutoCloseable {
    /** Offers to serve a function. The receiver is called on any thread and must not block. */
    Subscription subscribe(String function, Consumer<DRPCRequest> receiver);

    /** Answers a caller, unless the request has ended. */
    void settle(Outcome outcome);

    @Override
    void close();
}
