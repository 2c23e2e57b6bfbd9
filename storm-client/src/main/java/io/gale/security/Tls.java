package io.gale.security;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's TLS with the cluster's key. Every host has the same key, so a link checks its peer's key and not its name.
 * A connection ends when the key that opened it leaves the file.
 */
public final class Tls {
    /** How long a peer has to prove itself. */
    public static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(10);

    private static final int MAX_HEARD_OUT_BYTES = 64 << 10;

    private Tls() {}

    /** Shakes hands as the server, or closes the socket and throws. To end the link, close the plain socket. */
    public static SSLSocket accept(Keyring keyring, Audience audience, Socket plain) throws IOException {
        SSLSocket socket = (SSLSocket)
                keyring.refresh().context(audience).getSocketFactory().createSocket(plain, null, false);
        socket.setSSLParameters(serverParameters(audience));
        return shakeHands(keyring, socket, plain);
    }

    /**
     * Shakes hands as the client, or closes the socket and throws. In TLS 1.3 the server judges the client last, so its
     * refusal shows at the first read.
     */
    public static SSLSocket connect(Keyring keyring, Socket plain) throws IOException {
        SSLSocket socket = (SSLSocket) keyring.refresh()
                .context(Audience.MEMBERS)
                .getSocketFactory()
                .createSocket(plain, plain.getInetAddress().getHostAddress(), plain.getPort(), true);
        socket.setSSLParameters(linkParameters());
        return shakeHands(keyring, socket, plain);
    }

    /** Returns the engine for one accepted connection. Unless it is for the web, {@link #watch} its session. */
    public static SSLEngine serverEngine(Keyring keyring, Audience audience) {
        SSLEngine engine = keyring.refresh().context(audience).createSSLEngine();
        engine.setUseClientMode(false);
        engine.setSSLParameters(serverParameters(audience));
        return engine;
    }

    /** Returns the engine for one connection to a member. {@link #watch} its session. */
    public static SSLEngine clientEngine(Keyring keyring) {
        SSLEngine engine = keyring.refresh().context(Audience.MEMBERS).createSSLEngine();
        engine.setUseClientMode(true);
        engine.setSSLParameters(linkParameters());
        return engine;
    }

    /** Closes a connection once its peer's key has left the file. Both functions run on the key's thread. */
    public static void watch(Keyring keyring, SSLSession session, BooleanSupplier isOpen, Runnable close) {
        keyring.follow(isOpen, credentials -> {
            if (!credentials.stillTrust(session)) {
                close.run();
            }
        });
    }

    private static SSLSocket shakeHands(Keyring keyring, SSLSocket socket, Socket plain) throws IOException {
        // A timeout on reads would let a peer that sends a byte now and then stay for ever.
        CompletableFuture<Boolean> inTime = new CompletableFuture<Boolean>()
                .completeOnTimeout(false, HANDSHAKE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<?> unused = inTime.thenAccept(done -> {
            if (!done) {
                close(plain);
            }
        });
        try {
            socket.startHandshake();
        } catch (IOException e) {
            if (inTime.isDone()) {
                throw new SocketTimeoutException("No TLS handshake within " + HANDSHAKE_TIMEOUT.toSeconds() + " s");
            }
            hearOut(plain);
            inTime.complete(false);
            throw e;
        }
        inTime.complete(true);
        // A client that its owner forgot to close is still left to the collector.
        WeakReference<Socket> watched = new WeakReference<>(plain);
        watch(keyring, socket.getSession(), () -> isOpen(watched.get()), () -> close(watched.get()));
        return socket;
    }

    /** To close on a peer that is still writing would reset the connection, and it would never read why it was refused. */
    private static void hearOut(Socket plain) {
        try {
            plain.shutdownOutput();
            plain.getInputStream().skipNBytes(MAX_HEARD_OUT_BYTES);
        } catch (IOException ended) {
            // The peer has hung up, or its time is over.
        }
    }

    private static SSLParameters linkParameters() {
        return new SSLParameters(new String[] {"TLS_AES_128_GCM_SHA256"}, new String[] {"TLSv1.3"});
    }

    private static SSLParameters serverParameters(Audience audience) {
        if (audience == Audience.WEB) {
            return new SSLParameters(null, new String[] {"TLSv1.3", "TLSv1.2"});
        }
        SSLParameters parameters = linkParameters();
        parameters.setNeedClientAuth(true);
        return parameters;
    }

    private static boolean isOpen(@Nullable Socket socket) {
        return socket != null && !socket.isClosed();
    }

    private static void close(@Nullable Socket socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            // It is closed all the same.
        }
    }
}
