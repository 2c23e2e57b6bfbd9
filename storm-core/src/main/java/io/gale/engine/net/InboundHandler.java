package io.gale.engine.net;

import io.gale.engine.flow.ExecutorLoad;
import io.gale.topology.TaskRange;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.ssl.NotSslRecordException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection that a peer, or a stranger, has opened to this worker. */
final class InboundHandler extends MessageHandler {
    private static final long HELLO_MILLIS = 10_000;

    private final Transport transport;
    private final Reception reception;
    private @Nullable Session session;

    InboundHandler(Transport transport, Reception reception) {
        super(transport);
        this.transport = transport;
        this.reception = reception;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        transport.after(HELLO_MILLIS, () -> {
            if (session == null) {
                Protocol.close(context.channel());
            }
        });
    }

    @Override
    boolean isGreeted() {
        return session != null;
    }

    @Override
    void onFailedGreeting(Channel channel, Throwable cause) {
        // Netty's message for bytes that are not TLS quotes them all.
        String detail = cause.getCause() instanceof NotSslRecordException ? "no TLS" : cause.getMessage();
        reception.turnedAway(channel, "it is not a worker, or its key differs from this one's (" + detail + ")");
    }

    @Override
    void onMessage(Channel channel, byte type, ByteBuf body) {
        if (session == null && type == Protocol.HELLO) {
            session = reception.greet(channel, body);
        } else if (session == null || !session.isOn(channel)) {
            throw new CorruptedFrameException("a message came outside a session");
        } else if (type == Protocol.FRAME) {
            session.receive(body);
        } else if (type == Protocol.LOADS) {
            Map<TaskRange, ExecutorLoad> loads = new HashMap<>();
            while (body.isReadable()) {
                loads.put(Protocol.readTasks(body), new ExecutorLoad(body.readFloat(), body.readFloat()));
            }
            loads.keySet().forEach(transport.frameCheck()::executor);
            transport.peers().loadsReceived(loads);
        } else {
            throw new CorruptedFrameException("a message has type " + type);
        }
    }

    @Override
    void onClosed(Channel channel) {
        if (session != null && session.isOn(channel)) {
            session.disconnect();
        }
    }
}
