package io.gale.blob;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.storm.blobstore.InputStreamWithMeta;
import org.apache.storm.generated.BeginDownloadResult;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.TException;

/** One version of a blob on its way from Nimbus. */
public final class BlobDownload extends InputStreamWithMeta {
    private final Nimbus.Iface nimbus;
    private final BeginDownloadResult begun;
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private long received;

    /** Continues a download that Nimbus has begun. */
    public BlobDownload(Nimbus.Iface nimbus, BeginDownloadResult begun) {
        this.nimbus = nimbus;
        this.begun = begun;
    }

    @Override
    public long getVersion() {
        return begun.get_version();
    }

    @Override
    public long getFileLength() {
        return begun.get_data_size();
    }

    @Override
    public int available() {
        return chunk.remaining();
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? Byte.toUnsignedInt(chunk.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(target, offset, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        if (!chunk.hasRemaining() && received < getFileLength()) {
            try {
                synchronized (nimbus) {
                    ByteBuffer reply = nimbus.downloadBlobChunk(begun.get_session());
                    // The reply lies in the connection's buffer, which the next call overwrites.
                    chunk = ByteBuffer.allocate(reply.remaining()).put(reply).flip();
                }
            } catch (TException e) {
                throw new IOException(e.getMessage(), e);
            }
            if (!chunk.hasRemaining()) {
                throw new EOFException("The blob ended after " + received + " of " + getFileLength() + " bytes");
            }
            received += chunk.remaining();
        }
        return chunk.hasRemaining();
    }
}
