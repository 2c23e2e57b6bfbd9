package io.gale.drpc.server;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.storm.generated.DRPCExecutionException;
import org.jspecify.annotations.Nullable;

/** A connection on which functions are called. Replies leave in the order of the calls, as HTTP and Thrift expect. */
abstract class CallerConnection extends Connection {
    /** Usual clients have one call open at a time. */
    private static final int MAX_PIPELINED = 1024;

    final Broker broker;
    private final Queue<Call> calls = new ArrayDeque<>(1);

    CallerConnection(Broker broker) {
        this.broker = broker;
    }

    /** A place in the order of replies. Subclasses give the reply its form. */
    abstract class Call implements Caller {
        private @Nullable String id;
        private @Nullable Object reply;

        Call() {
            if (calls.size() == MAX_PIPELINED) {
                throw new IllegalStateException("more than " + MAX_PIPELINED + " calls are open on it");
            }
            calls.add(this);
        }

        final void submit(@Nullable String function, @Nullable String args) {
            try {
                id = broker.submit(function, args, this);
            } catch (DRPCExecutionException refusal) {
                fail(refusal);
            }
        }

        final void reply(Object message) {
            reply = message;
            for (Call first = calls.peek(); first != null && first.reply != null; first = calls.peek()) {
                calls.remove();
                send(first.reply);
            }
        }
    }

    /** Ending the open calls also sends their replies to the closed channel, which releases them. */
    @Override
    final void closed() {
        for (Call call : List.copyOf(calls)) {
            broker.failRequestV2(call.id, Failures.abandoned());
        }
    }
}
