package io.gale.blob;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.storm.blobstore.AtomicOutputStream;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.TException;

/** The content of a blob on its way to Nimbus. After a failure, closing it stores nothing. */
public final class BlobUpload extends AtomicOutputStream {
    private final Nimbus.Iface nimbus;
    private final String session;
    private final ByteBuffer chunk = ByteBuffer.allocate(512 * 1024);
    private boolean ended;

    /** Continues an upload that Nimbus has begun. */
    public BlobUpload(Nimbus.Iface nimbus, String session) {
        this.nimbus = nimbus;
        this.session = session;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (ended) {
            throw new IOException("The upload has ended");
        }
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, chunk.remaining());
            chunk.put(bytes, offset + done, count);
            done += count;
            if (!chunk.hasRemaining()) {
                sendChunk();
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (!ended) {
            sendChunk();
            ended = true;
            call(() -> nimbus.finishBlobUpload(session));
        }
    }

    @Override
    public void cancel() throws IOException {
        if (!ended) {
            ended = true;
            call(() -> nimbus.cancelBlobUpload(session));
        }
    }

    private void sendChunk() throws IOException {
        call(() -> nimbus.uploadBlobChunk(session, chunk.flip()));
        chunk.clear();
    }

    private interface Call {
        void make() throws TException;
    }

    private void call(Call call) throws IOException {
        try {
            synchronized (nimbus) {
                call.make();
            }
        } catch (TException e) {
            ended = true;
            throw new IOException(e.getMessage(), e);
        }
    }
}
