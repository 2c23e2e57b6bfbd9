package io.gale.client;

import static jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE;
import static jdk.net.ExtendedSocketOptions.TCP_KEEPINTERVAL;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.security.Keyring;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.thrift.TConfiguration;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.layered.TFramedTransport;

/** The one place where Thrift client sockets are opened: framed transport, binary protocol, and TLS if there is a key. */
public final class Endpoints {
    /** The largest call that Nimbus takes. */
    public static final int MAX_CALL_BYTES = 16 << 20;

    private static final int CONNECT_TIMEOUT_MILLIS = 3000;
    private static final int MAX_REPLY_BYTES = 64 << 20;

    private Endpoints() {}

    /**
     * Connects, once. Calls wait for their replies as long as {@code storm.thrift.socket.timeout.ms} says.
     *
     * @throws KeyMismatchException if the two ends do not share a key. Some mismatches show only at the first call.
     * @throws ConfigException if there is a key, and it cannot be used
     */
    public static Connection open(Map<String, ?> conf, String host, int port) throws TTransportException {
        int replyTimeoutMillis = new Settings(conf).integer(Config.STORM_THRIFT_SOCKET_TIMEOUT_MS);
        Optional<Keyring> key = Keyring.of(conf);
        TConfiguration limits =
                new TConfiguration(MAX_REPLY_BYTES, MAX_REPLY_BYTES, TConfiguration.DEFAULT_RECURSION_DEPTH);
        TSocket dialer = new TSocket(limits, host, port, 0, CONNECT_TIMEOUT_MILLIS);
        dialer.open();
        Socket raw = dialer.getSocket();
        String peer = host + ":" + port;
        try {
            ClientTransport transport = key.isPresent()
                    ? ClientTransport.secured(limits, raw, peer, key.get())
                    : ClientTransport.plain(limits, raw, peer, Keyring.location(conf));
            return new Connection(host, raw, transport).replyTimeout(Duration.ofMillis(replyTimeoutMillis));
        } catch (IOException e) {
            ClientTransport.close(raw);
            throw new TTransportException(TTransportException.NOT_OPEN, e);
        }
    }

    /** Does the same for a port that only members may use, and so refuses a DRPC caller's credential at once. */
    public static Connection openAsMember(Map<String, ?> conf, String host, int port) throws TTransportException {
        Keyring.of(conf).ifPresent(Keyring::asMember);
        return open(conf, host, port);
    }

    /** An open socket, for one thread at a time. Any thread may close it. */
    public static final class Connection implements AutoCloseable {
        private final String host;
        private final Socket raw;
        private final ClientTransport transport;
        private final TProtocol protocol;

        private Connection(String host, Socket raw, ClientTransport transport) throws TTransportException {
            this.host = host;
            this.raw = raw;
            this.transport = transport;
            this.protocol = framed(transport);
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
            try {
                raw.setSoTimeout((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
            } catch (SocketException closed) {
                // The next call says so.
            }
            return this;
        }

        /** A second protocol on the socket, so that one thread can write while another reads from the first. */
        public TProtocol secondProtocol() throws TTransportException {
            return framed(transport);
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

        @Override
        public void close() {
            transport.close();
        }

        private static TProtocol framed(ClientTransport transport) throws TTransportException {
            return new TBinaryProtocol(new TFramedTransport(transport, MAX_REPLY_BYTES));
        }
    }
}
