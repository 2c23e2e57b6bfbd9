package io.gale.drpc.server;

import io.gale.drpc.Limits;
import io.gale.drpc.Subscription;
import io.gale.generated.DrpcTasks;
import io.gale.generated.Outcome;
import io.gale.generated.PushedRequests;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.protocol.TProtocol;
import org.jspecify.annotations.Nullable;

/** A connection from a spout or bolt, Gale's or Storm's, to the invocations port. */
final class TaskConnection extends Connection implements DrpcTasks.Iface {
    private final Broker broker;
    private final TProcessor processor = new DrpcTasks.Processor<>(this);
    private final List<DRPCRequest> batch = new ArrayList<>();
    private int batchChars;
    private @Nullable Subscription subscription;

    TaskConnection(Broker broker) {
        this.broker = broker;
    }

    @Override
    void receive(Object message) throws TException {
        FrameDecoder.Frame frame = (FrameDecoder.Frame) message;
        if (!frame.whole()) {
            throw new TException("it sent a frame of more than " + Limits.FRAME_BYTES + " bytes");
        }
        TProtocol in = ThriftFrames.reader(frame);
        ByteBuf reply = ThriftFrames.frame(context().alloc(), out -> processor.process(in, out));
        if (reply.readableBytes() > Integer.BYTES) {
            send(reply);
        } else {
            reply.release(); // a one-way call
        }
    }

    @Override
    void closed() {
        if (subscription != null) {
            subscription.close();
        }
    }

    @Override
    public void subscribe(@Nullable String function) throws TException {
        if (subscription != null || function == null || !Limits.isFunctionName(function)) {
            throw new TException("A connection subscribes once, to a function with a valid name.");
        }
        subscription = broker.subscribe(function, this::enqueue);
    }

    @Override
    public void demand(long total) {
        if (subscription != null) {
            subscription.demand(total);
        }
    }

    @Override
    public void giveBack(List<String> ids) {
        if (subscription != null) {
            subscription.giveBack(ids);
        }
    }

    @Override
    public void settle(List<Outcome> outcomes) {
        outcomes.forEach(broker::settle);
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

    /** The event loop runs its tasks after it has read every ready socket, so one frame takes all that they held. */
    private void enqueue(DRPCRequest request) {
        int chars = request.get_func_args().length();
        if (batchChars + chars > Limits.BATCH_CHARS) {
            push();
        }
        if (batch.isEmpty()) {
            context().executor().execute(this::push);
        }
        batch.add(request);
        batchChars += chars;
    }

    private void push() {
        if (!batch.isEmpty()) {
            ByteBuf frame = ThriftFrames.frame(context().alloc(), new PushedRequests(batch)::write);
            batch.clear();
            batchChars = 0;
            send(frame);
        }
    }
}
