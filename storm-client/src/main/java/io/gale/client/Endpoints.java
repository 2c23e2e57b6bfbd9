package io.gale.client;

import static jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE;
import static jdk.net.ExtendedSocketOptions.TCP_KEEPINTERVAL;

import io.gale.config.Settings;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.thrift.TConfiguration;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.layered.TFramedTransport;

/** The one place where Thrift client sockets are opened: framed transport, binary protocol. */
public final class Endpoints {
    /** The largest call that Nimbus takes. */
    public static final int MAX_CALL_BYTES = 16 << 20;

    private static final int CONNECT_TIMEOUT_MILLIS = 3000;
    private static final int MAX_REPLY_BYTES = 64 << 20;

    private Endpoints() {}

    /** Connects, once. Calls wait for their replies as long as {@code storm.thrift.socket.timeout.ms} says. */
    public static Connection open(Map<String, ?> conf, String host, int port) throws TTransportException {
        int replyTimeoutMillis = new Settings(conf).integer(Config.STORM_THRIFT_SOCKET_TIMEOUT_MS);
        TConfiguration limits =
                new TConfiguration(MAX_REPLY_BYTES, MAX_REPLY_BYTES, TConfiguration.DEFAULT_RECURSION_DEPTH);
        TSocket socket = new TSocket(limits, host, port, replyTimeoutMillis, CONNECT_TIMEOUT_MILLIS);
        Connection connection =
                new Connection(host, socket, new TBinaryProtocol(new TFramedTransport(socket, MAX_REPLY_BYTES)));
        socket.open();
        return connection;
    }

    /** An open socket, for one thread at a time. Any thread may close it. */
    public static final class Connection implements AutoCloseable {
        private final String host;
        private final TSocket socket;
        private final Socket raw;
        private final TProtocol protocol;

        private Connection(String host, TSocket socket, TProtocol protocol) {
            this.host = host;
            this.socket = socket;
            this.raw = socket.getSocket();
            this.protocol = protocol;
        }

        /** The name by which the peer was reached. */
        public String host() {
            return host;
        }

        /** What a generated client is made from. */
        public TProtocol protocol() {
            return protocol;
        }

        /** Changes how long later calls wait for their replies. Zero is for ever. */
        public Connection replyTimeout(Duration timeout) {
            socket.setSocketTimeout((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
            return this;
        }

        /** A second protocol on the socket, so that one thread can write while another reads from the first. */
        public TProtocol secondProtocol() throws TTransportException {
            return new TBinaryProtocol(new TFramedTransport(socket, MAX_REPLY_BYTES));
        }

        /** Has the kernel probe a silent peer at this interval, so that a read ends if the peer's machine is gone. */
        public Connection probeEvery(Duration interval) throws TTransportException {
            try {
                for (SocketOption<Integer> timing : List.of(TCP_KEEPIDLE, TCP_KEEPINTERVAL)) {
                    if (raw.supportedOptions().contains(timing)) {
                        raw.setOption(timing, (int) interval.toSeconds());
                    }
                }
                raw.setKeepAlive(true);
                return this;
            } catch (IOException e) {
                close();
                throw new TTransportException(e);
            }
        }

        /** Thrift's own close would set its streams to null under a thread that is using them. */
        @Override
        public void close() {
            try {
                raw.close();
            } catch (IOException e) {
                // It is closed all the same.
            }
        }
    }
}
