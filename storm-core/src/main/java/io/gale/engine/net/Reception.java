package io.gale.engine.net;

import io.gale.security.RefusalLog;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Answers each hello, and keeps a session for each peer that it lets in. The event loop owns it. */
final class Reception {
    private final Transport transport;
    private final String topologyId;
    private final InetSocketAddress self;
    private final Map<InetSocketAddress, Session> sessions = new HashMap<>();
    private final RefusalLog strangers = new RefusalLog(LoggerFactory.getLogger(Reception.class)::warn);

    Reception(Transport transport, String topologyId, InetSocketAddress self) {
        this.transport = transport;
        this.topologyId = topologyId;
        this.self = self;
    }

    /** Answers the body of a hello. Returns the session, unless it is refused. */
    @Nullable
    Session greet(Channel channel, ByteBuf body) {
        int version = Protocol.Hello.readVersion(body);
        if (version != Protocol.VERSION) {
            return refuse(
                    channel,
                    Protocol.Refusal.VERSION,
                    "it speaks wire version " + version + " and this worker version " + Protocol.VERSION
                            + ". Upgrade the older Gale, and restart its workers");
        }
        Protocol.Hello hello = Protocol.Hello.read(body);
        if (!hello.topologyId().equals(topologyId) || !hello.to().equals(self)) {
            return refuse(channel, Protocol.Refusal.STRANGER, "it looks for another worker");
        }
        if (transport.excludes(hello.from(), hello.epoch())) {
            return refuse(channel, Protocol.Refusal.EVICTED, "its epoch " + hello.epoch() + " is over");
        }
        Session earlier = sessions.get(hello.from());
        if (earlier != null) {
            earlier.disconnect();
        }
        Session session =
                earlier != null && earlier.id() == hello.session() ? earlier : new Session(hello.session(), transport);
        sessions.put(hello.from(), session);
        session.attach(channel, hello.epoch());
        transport.dialBack(hello.from());
        return session;
    }

    /** Notes a connection that ends before it has a session. */
    void turnedAway(Channel channel, String why) {
        strangers.refused(channel.remoteAddress(), why);
    }

    /** Cuts off the peers that the newest placement leaves out. */
    void disconnectExcluded() {
        sessions.forEach((peer, session) -> {
            if (transport.excludes(peer, session.epoch())) {
                session.disconnect();
            }
        });
    }

    void sendSignsOfLife() {
        sessions.values().forEach(Session::sendReceipt);
    }

    private @Nullable Session refuse(Channel channel, Protocol.Refusal refusal, String why) {
        turnedAway(channel, why);
        Protocol.send(channel, Protocol.REFUSAL, refusal::write);
        Protocol.close(channel);
        return null;
    }
}
