package io.gale.engine.net;

import io.gale.security.Keyring;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.local.LocalAddress;
import io.netty.channel.local.LocalChannel;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.local.LocalServerChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** What links run over. */
public interface Medium {
    IoHandlerFactory io();

    Class<? extends ServerChannel> serverChannel();

    Class<? extends Channel> clientChannel();

    /** Where a worker listens. */
    SocketAddress listenAt(InetSocketAddress worker);

    /** Where a worker is found. This may block on a name service. */
    SocketAddress locate(InetSocketAddress worker) throws UnknownHostException;

    /** The key that every peer must show, if links use TLS. */
    Optional<Keyring> key();

    /** The event loop of one worker, until it is given back. */
    default EventLoopGroup takeLoop() {
        return new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("gale-net", true), io());
    }

    /** Takes back a loop whose channels are closed. */
    default void giveBack(EventLoopGroup loop) {
        loop.shutdownGracefully(0, 500, TimeUnit.MILLISECONDS).awaitUninterruptibly(1000);
    }

    /** Real sockets, listening on one address of this host. */
    record Tcp(InetAddress bindTo, Optional<Keyring> key) implements Medium {
        @Override
        public IoHandlerFactory io() {
            return NioIoHandler.newFactory();
        }

        @Override
        public Class<? extends ServerChannel> serverChannel() {
            return NioServerSocketChannel.class;
        }

        @Override
        public Class<? extends Channel> clientChannel() {
            return NioSocketChannel.class;
        }

        @Override
        public SocketAddress listenAt(InetSocketAddress worker) {
            return new InetSocketAddress(bindTo, worker.getPort());
        }

        @Override
        public SocketAddress locate(InetSocketAddress worker) throws UnknownHostException {
            return new InetSocketAddress(InetAddress.getByName(worker.getHostString()), worker.getPort());
        }
    }

    /**
     * Netty's channels within one JVM. Only workers that share an instance find each other.
     *
     * <p>Such a channel, when it closes, hands a job to the loop at its other end. So no loop ends while any worker is
     * left: it waits for the next worker instead.
     */
    final class InProcess implements Medium {
        private final String name = UUID.randomUUID().toString();

        // Guarded by this.
        private final Deque<EventLoopGroup> spare = new ArrayDeque<>();
        private int taken;

        @Override
        public synchronized EventLoopGroup takeLoop() {
            taken++;
            return spare.isEmpty() ? Medium.super.takeLoop() : spare.remove();
        }

        @Override
        public synchronized void giveBack(EventLoopGroup loop) {
            spare.add(loop);
            taken--;
            while (taken == 0 && !spare.isEmpty()) {
                Medium.super.giveBack(spare.remove());
            }
        }

        @Override
        public Optional<Keyring> key() {
            return Optional.empty();
        }

        @Override
        public IoHandlerFactory io() {
            return LocalIoHandler.newFactory();
        }

        @Override
        public Class<? extends ServerChannel> serverChannel() {
            return LocalServerChannel.class;
        }

        @Override
        public Class<? extends Channel> clientChannel() {
            return LocalChannel.class;
        }

        @Override
        public SocketAddress listenAt(InetSocketAddress worker) {
            return locate(worker);
        }

        @Override
        public SocketAddress locate(InetSocketAddress worker) {
            return new LocalAddress(name + "/" + worker.getHostString() + ":" + worker.getPort());
        }
    }
}
