package io.gale.drpc.server;

import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DistributedRPC.execute_args;
import org.apache.storm.generated.DistributedRPC.execute_result;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializable;
import org.apache.storm.thrift.protocol.TMessage;
import org.apache.storm.thrift.protocol.TMessageType;
import org.apache.storm.thrift.protocol.TProtocol;

/** Serves Storm's {@code DistributedRPC}. The generated processor is of no use here: it would block for the result. */
final class ThriftCallerConnection extends CallerConnection {
    ThriftCallerConnection(Broker broker) {
        super(broker);
    }

    @Override
    void receive(Object message) throws TException {
        FrameDecoder.Frame frame = (FrameDecoder.Frame) message;
        TProtocol in = ThriftFrames.reader(frame);
        TMessage header = in.readMessageBegin();
        if (!header.name.equals("execute")) {
            String complaint = "This is drpc.port, where the only method is execute. Spouts use drpc.invocations.port.";
            new ThriftCall(header)
                    .reply(
                            TMessageType.EXCEPTION,
                            new TApplicationException(TApplicationException.UNKNOWN_METHOD, complaint));
        } else if (!frame.whole()) {
            new ThriftCall(header).fail(Failures.argumentTooLong(broker.settings()));
        } else {
            execute_args args = new execute_args();
            args.read(in);
            new ThriftCall(header).submit(args.get_functionName(), args.get_funcArgs());
        }
    }

    private final class ThriftCall extends Call {
        private final TMessage header;

        ThriftCall(TMessage header) {
            this.header = header;
        }

        @Override
        public void answer(String result) {
            reply(TMessageType.REPLY, new execute_result(result, null, null));
        }

        @Override
        public void fail(DRPCExecutionException failure) {
            reply(TMessageType.REPLY, new execute_result(null, failure, null));
        }

        void reply(byte type, TSerializable body) {
            reply(ThriftFrames.message(context().alloc(), new TMessage(header.name, type, header.seqid), body));
        }
    }
}
