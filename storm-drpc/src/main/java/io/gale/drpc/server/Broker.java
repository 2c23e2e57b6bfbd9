package io.gale.drpc.server;

import io.gale.drpc.Limits;
import io.gale.drpc.Subscription;
import io.gale.generated.Outcome;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.jspecify.annotations.Nullable;

/**
 * Matches callers with spouts, and results with callers. It has no thread and knows no transport.
 *
 * <p>A request is queued under its function until a spout takes it, and ends exactly once. A function is remembered
 * only while it has a queued request or a subscriber. One lock guards everything; in the server only the event loop
 * takes it.
 */
final class Broker implements DistributedRPCInvocations.Iface {
    /** How often the owner should call {@link #expire}, and so how late a timeout may be. */
    static final long EXPIRY_PERIOD_MILLIS = 250;

    private final BrokerSettings settings;
    private final LongSupplier nanoClock;

    /** The unanswered requests by id, oldest first. */
    private final Map<String, Request> waiting = new LinkedHashMap<>();

    private final Map<String, Function> functions = new HashMap<>();

    /** Starts at random, so that an id from another server, or from before a restart, means nothing here. */
    private long nextNumber = new SecureRandom().nextLong(1L << 60, 1L << 62);

    private long waitingChars;
    private boolean closed;

    Broker(BrokerSettings settings, LongSupplier nanoClock) {
        this.settings = settings;
        this.nanoClock = nanoClock;
    }

    BrokerSettings settings() {
        return settings;
    }

    /**
     * Accepts a request and returns its id.
     *
     * @throws DRPCExecutionException if it is refused, in which case the caller is not called
     */
    synchronized String submit(@Nullable String function, @Nullable String args, Caller caller)
            throws DRPCExecutionException {
        if (closed) {
            throw Failures.shuttingDown();
        } else if (function == null || !Limits.isFunctionName(function)) {
            throw Failures.badFunctionName();
        } else if (args == null) {
            throw Failures.noArgument();
        } else if (Limits.exceeds(args, settings.argumentBytes())) {
            throw Failures.argumentTooLong(settings);
        } else if (waiting.size() >= settings.waitingRequests()) {
            throw Failures.tooManyWaiting(settings);
        } else if (waitingChars + args.length() > settings.waitingChars()) {
            throw Failures.tooMuchWaiting();
        }
        Request request = new Request(nextNumber++, function(function), args, caller, nanoClock.getAsLong());
        waiting.put(request.id, request);
        waitingChars += args.length();
        request.function.queue.add(request);
        request.function.dispatch();
        return request.id;
    }

    /** Offers to serve a function. The receiver is called under the lock, and gets nothing until there is demand. */
    synchronized Subscription subscribe(String function, Consumer<DRPCRequest> receiver) {
        Subscriber subscriber = new Subscriber(function(function), receiver);
        subscriber.function.subscribers.add(subscriber);
        return subscriber;
    }

    /** Serves spouts that poll, as Storm's do. An empty id says that nothing is queued. */
    @Override
    public synchronized DRPCRequest fetchRequest(@Nullable String name) {
        Function function = functions.get(name);
        Request request = function == null ? null : function.queue.pollFirst();
        if (request == null) {
            return new DRPCRequest("", "");
        }
        request.function.servedAt = nanoClock.getAsLong();
        request.function.forgetIfUnused();
        return request.toThrift();
    }

    void settle(Outcome outcome) {
        if (outcome.is_set_failure()) {
            failRequestV2(outcome.get_id(), Failures.failed(outcome.get_failure()));
        } else {
            result(outcome.get_id(), outcome.get_result());
        }
    }

    @Override
    public synchronized void result(@Nullable String id, @Nullable String result) {
        Request request = waiting.get(id);
        if (request != null && result != null) {
            end(request).answer(result);
        } else if (request != null) {
            end(request).fail(Failures.nullResult());
        }
    }

    @Override
    public void failRequest(@Nullable String id) {
        failRequestV2(id, null);
    }

    @Override
    public synchronized void failRequestV2(@Nullable String id, @Nullable DRPCExecutionException failure) {
        Request request = waiting.get(id);
        if (request != null) {
            end(request).fail(failure != null ? failure : Failures.failed("Request failed"));
        }
    }

    /** Fails the requests that have waited too long: for any spout at all, or for a result. */
    synchronized void expire() {
        long now = nanoClock.getAsLong();
        long patience = settings.patience().toNanos();
        for (Function function : List.copyOf(functions.values())) {
            while (function.subscribers.isEmpty()
                    && !function.queue.isEmpty()
                    && now - function.servedAt >= patience
                    && now - function.queue.first().arrivedAt >= patience) {
                end(function.queue.first()).fail(Failures.unserved(function.name, settings));
            }
        }
        while (!waiting.isEmpty()
                && now - oldest().arrivedAt >= settings.timeout().toNanos()) {
            end(oldest()).fail(Failures.timedOut(settings));
        }
    }

    /** Fails every waiting request, and refuses new ones. */
    synchronized void close() {
        closed = true;
        while (!waiting.isEmpty()) {
            end(oldest()).fail(Failures.shuttingDown());
        }
    }

    /** What the broker holds now. */
    record Load(int requests, long chars, int functions) {}

    synchronized Load load() {
        return new Load(waiting.size(), waitingChars, functions.size());
    }

    private Request oldest() {
        return waiting.values().iterator().next();
    }

    private Function function(String name) {
        return functions.computeIfAbsent(name, Function::new);
    }

    /** Drops every trace of a request, and returns whom to tell. */
    private Caller end(Request request) {
        waiting.remove(request.id);
        waitingChars -= request.args.length();
        if (request.taker != null) {
            request.taker.taken.remove(request);
        } else if (request.function.queue.remove(request)) {
            request.function.forgetIfUnused();
        }
        return request.caller;
    }

    private static final class Request {
        final long number;
        final String id;
        final Function function;
        final String args;
        final Caller caller;
        final long arrivedAt;

        /** Null while queued, and once fetched by a spout that polls. */
        @Nullable
        Subscriber taker;

        Request(long number, Function function, String args, Caller caller, long arrivedAt) {
            this.number = number;
            this.id = Long.toString(number);
            this.function = function;
            this.args = args;
            this.caller = caller;
            this.arrivedAt = arrivedAt;
        }

        DRPCRequest toThrift() {
            return new DRPCRequest(args, id);
        }
    }

    private final class Function {
        final String name;

        /** In order of arrival, so that a request that is given back regains its place. */
        final NavigableSet<Request> queue = new TreeSet<>((a, b) -> Long.compare(a.number, b.number));

        /** The first one's turn is next. */
        final Deque<Subscriber> subscribers = new ArrayDeque<>();

        /** When a spout last fetched or left. */
        long servedAt = nanoClock.getAsLong();

        Function(String name) {
            this.name = name;
        }

        /** Hands out requests in turns, until none is left or nobody wants one. */
        void dispatch() {
            int declined = 0;
            while (!queue.isEmpty() && declined < subscribers.size()) {
                Subscriber next = subscribers.removeFirst();
                subscribers.addLast(next);
                declined = next.takeFrom(queue) ? 0 : declined + 1;
            }
        }

        void forgetIfUnused() {
            if (queue.isEmpty() && subscribers.isEmpty()) {
                functions.remove(name, this);
            }
        }
    }

    private final class Subscriber implements Subscription {
        final Function function;
        final Consumer<DRPCRequest> receiver;
        final Set<Request> taken = new HashSet<>();
        long handedOver;
        long demanded;

        Subscriber(Function function, Consumer<DRPCRequest> receiver) {
            this.function = function;
            this.receiver = receiver;
        }

        boolean takeFrom(NavigableSet<Request> queue) {
            Request request = handedOver < demanded ? queue.pollFirst() : null;
            if (request == null) {
                return false;
            }
            handedOver++;
            request.taker = this;
            taken.add(request);
            receiver.accept(request.toThrift());
            return true;
        }

        @Override
        public void demand(long total) {
            synchronized (Broker.this) {
                demanded = total;
                function.dispatch();
            }
        }

        @Override
        public void giveBack(List<String> ids) {
            synchronized (Broker.this) {
                for (String id : ids) {
                    Request request = waiting.get(id);
                    if (request != null && taken.remove(request)) {
                        request.taker = null;
                        function.queue.add(request);
                    }
                }
                function.dispatch();
            }
        }

        @Override
        public void close() {
            synchronized (Broker.this) {
                function.subscribers.remove(this);
                function.servedAt = nanoClock.getAsLong();
                function.forgetIfUnused();
                for (Request request : List.copyOf(taken)) {
                    end(request).fail(Failures.spoutGone());
                }
            }
        }
    }
}
