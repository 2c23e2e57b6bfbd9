package io.gale.engine.net;

import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.local.LocalAddress;
import io.netty.channel.local.LocalChannel;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.local.LocalServerChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;

/** What links run over. */
public interface Medium {
    IoHandlerFactory io();

    Class<? extends ServerChannel> serverChannel();

    Class<? extends Channel> clientChannel();

    /** Where a worker listens. */
    SocketAddress listenAt(InetSocketAddress worker);

    /** Where a worker is found. This may block on a name service. */
    SocketAddress locate(InetSocketAddress worker) throws UnknownHostException;

    /** Real sockets, listening on one address of this host. */
    record Tcp(InetAddress bindTo) implements Medium {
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

    /** Netty's channels within one JVM. Only workers with the same {@code name} find each other. */
    record InProcess(String name) implements Medium {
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
