package io.gale.client;

import io.gale.security.Keyring;
import io.gale.security.Tls;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import org.apache.storm.thrift.TConfiguration;
import org.apache.storm.thrift.transport.TIOStreamTransport;
import org.apache.storm.thrift.transport.TTransportException;

/**
 * The bytes of a client's connection, with a {@link KeyMismatchException} for each way in which keys can differ. One
 * thread may read while another writes, and any may close it.
 */
final class ClientTransport extends TIOStreamTransport {
    /** A TLS alert begins with this, and no frame does: it would be over 300 MB long. */
    private static final byte ALERT = 21;

    private static final String COMPARE = " Compare what `storm key show` prints on both hosts.";

    private final Socket raw;
    private final boolean secured;
    private final String peer;
    private final Path keyFile;

    /** Owned by the thread that reads. */
    private boolean heard;

    private ClientTransport(TConfiguration limits, Socket raw, Socket top, String peer, Path keyFile)
            throws IOException, TTransportException {
        super(limits, new BufferedInputStream(top.getInputStream()), new BufferedOutputStream(top.getOutputStream()));
        this.raw = raw;
        this.secured = top instanceof SSLSocket;
        this.peer = peer;
        this.keyFile = keyFile;
    }

    /** Uses a connected socket as it is. The path is where a key would be. */
    static ClientTransport plain(TConfiguration limits, Socket raw, String peer, Path keyFile)
            throws IOException, TTransportException {
        return new ClientTransport(limits, raw, raw, peer, keyFile);
    }

    /** Shakes hands on a connected socket. */
    static ClientTransport secured(TConfiguration limits, Socket raw, String peer, Keyring key)
            throws IOException, TTransportException {
        try {
            return new ClientTransport(limits, raw, Tls.connect(key, raw), peer, key.path());
        } catch (InterruptedIOException silence) {
            throw silence;
        } catch (IOException e) {
            throw mismatch(
                    e.getCause() instanceof CertificateException
                            ? peer + " has another key than " + key.path() + "." + COMPARE
                            : peer + " hung up on TLS, so it seems to have no key, while there is one at " + key.path()
                                    + ". Restart it with that key, or take the key away here.",
                    e);
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws TTransportException {
        int count;
        try {
            count = super.read(buffer, offset, length);
        } catch (TTransportException e) {
            // In TLS 1.3 the server judges the client after the client's handshake is over.
            throw e.getCause() instanceof SSLHandshakeException
                    ? mismatch(peer + " does not take the key " + keyFile + "." + COMPARE, e)
                    : e;
        }
        if (!heard && !secured && count > 0 && buffer[offset] == ALERT) {
            close();
            throw new KeyMismatchException(peer + " needs a key, and this process has none. Copy it to " + keyFile
                    + ", or set " + Keyring.FILE + ", and start again.");
        }
        heard = true;
        return count;
    }

    /** Thrift's close would set the streams to null under a thread that uses them, and TLS's would wait for a writer. */
    @Override
    public void close() {
        close(raw);
    }

    static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    /** Callers show a cause's message in place of the exception's own, so the detail is not made its cause. */
    private static KeyMismatchException mismatch(String message, Exception detail) {
        KeyMismatchException mismatch = new KeyMismatchException(message);
        mismatch.addSuppressed(detail);
        return mismatch;
    }
}
