package io.gale.state.durable;

import io.gale.generated.Control;
import io.gale.generated.FileReference;
import io.gale.generated.StateWrite;
import io.gale.generated.StoredState;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import org.apache.storm.thrift.TException;

/** Keeps a state's segments among Nimbus's files. */
final class NimbusVault implements Vault {
    private static final int CHUNK_BYTES = 512 * 1024;

    /** The least speed at which Nimbus is expected to sync and replicate a segment. */
    private static final long BYTES_PER_SECOND = 2 << 20;

    private final StateClient client;
    private final String namespace;

    NimbusVault(StateClient client, String namespace) {
        this.client = client;
        this.namespace = namespace;
    }

    @Override
    public Contents read() throws IOException {
        return client.run((nimbus, owner) -> {
            StoredState stored = nimbus.readState(owner, namespace);
            List<Segment> segments = new ArrayList<>();
            for (FileReference file : stored.get_segments()) {
                segments.add(download(nimbus, file));
            }
            return new Contents(stored.get_version(), segments);
        });
    }

    @Override
    public void write(long version, int kept, Segment segment, OptionalLong checkpoint) throws IOException {
        client.run(StateClient.REPLY_TIMEOUT.plusSeconds(segment.size() / BYTES_PER_SECOND), (nimbus, owner) -> {
            String upload = nimbus.beginFileUpload();
            int bufferBytes = (int) Math.min(CHUNK_BYTES, segment.size() + 64);
            OutputStream out = new BufferedOutputStream(new Sender(nimbus, upload), bufferBytes);
            segment.write(out);
            out.flush();
            nimbus.finishFileUpload(upload);
            StateWrite write = new StateWrite(namespace, version, kept, upload);
            checkpoint.ifPresent(write::set_txid);
            nimbus.writeState(owner, write);
            return true;
        });
    }

    private static Segment download(Control.Iface nimbus, FileReference file) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            Segment segment = Segment.read(new DigestInputStream(new Receiver(nimbus, file), digest));
            if (!HexFormat.of().formatHex(digest.digest()).equals(file.get_sha256())) {
                throw new IOException("Nimbus's copy of the file " + file.get_sha256() + " is damaged");
            }
            return segment;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    private static final class Sender extends OutputStream {
        private final Control.Iface nimbus;
        private final String upload;

        Sender(Control.Iface nimbus, String upload) {
            this.nimbus = nimbus;
            this.upload = upload;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                for (long done = 0; done < length; done += CHUNK_BYTES) {
                    int count = (int) Math.min(CHUNK_BYTES, length - done);
                    nimbus.uploadChunk(upload, ByteBuffer.wrap(bytes, offset + (int) done, count));
                }
            } catch (TException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }

    private static final class Receiver extends InputStream {
        private final Control.Iface nimbus;
        private final FileReference file;
        private ByteBuffer chunk = ByteBuffer.allocate(0);
        private long received;

        Receiver(Control.Iface nimbus, FileReference file) {
            this.nimbus = nimbus;
            this.file = file;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (!chunk.hasRemaining() && received < file.get_size()) {
                try {
                    chunk = nimbus.readFile(file.get_sha256(), received);
                } catch (TException e) {
                    throw new IOException(e.getMessage(), e);
                }
                received += chunk.remaining();
            }
            if (!chunk.hasRemaining()) {
                return -1;
            }
            int count = Math.min(length, chunk.remaining());
            chunk.get(target, offset, count);
            return count;
        }
    }
}
