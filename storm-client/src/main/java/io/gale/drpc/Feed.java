package io.gale.drpc;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.storm.generated.DRPCRequest;
import org.jspecify.annotations.Nullable;

/**
 * The spout's end of one subscription: the requests that have arrived, and the demand that bounds them.
 *
 * <p>It takes no lock, because a local server delivers while it holds its own.
 */
public final class Feed {
    private final Queue<DRPCRequest> arrived = new ConcurrentLinkedQueue<>();

    /** How many requests have left {@code arrived}, emitted or given back. */
    private final AtomicLong taken = new AtomicLong();

    private final Runnable wake;
    private final Subscription subscription;
    private volatile boolean withdrawn;

    /** The last total that the server was told. Only the spout's thread uses it. */
    private long demanded;

    Feed(Function<Consumer<DRPCRequest>, Subscription> subscribe, Runnable wake) {
        this.wake = wake;
        this.subscription = subscribe.apply(request -> receive(List.of(request)));
    }

    /** Returns the next request that has arrived. Spout's thread. */
    public @Nullable DRPCRequest poll() {
        DRPCRequest request = arrived.poll();
        if (request != null) {
            taken.incrementAndGet();
        }
        return request;
    }

    /** Says how many more requests the spout could emit now. The server hears of it once half is used up. */
    public void request(int room) {
        withdrawn = false;
        long soFar = taken.get();
        if (room > 0 && demanded - soFar <= room / 2) {
            demanded = soFar + room;
            subscription.demand(demanded);
        }
    }

    /** Stops the flow until the next {@link #request}, and leaves what is on its way to other spouts. */
    public void withdraw() {
        demanded = 0;
        subscription.demand(0);
        withdrawn = true;
        giveBack();
    }

    /** Called on the thread that delivers. */
    void receive(List<DRPCRequest> requests) {
        arrived.addAll(requests);
        if (withdrawn) {
            giveBack();
        }
        wake.run();
    }

    void close() {
        subscription.close();
    }

    private void giveBack() {
        List<String> ids = new ArrayList<>();
        for (DRPCRequest request = poll(); request != null; request = poll()) {
            ids.add(request.get_request_id());
        }
        if (!ids.isEmpty()) {
            subscription.giveBack(ids);
        }
    }
}
