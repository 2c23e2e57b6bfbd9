package io.gale.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.storm.StormSubmitter.ProgressListener;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.thrift.TException;

/** Streams files to Nimbus, a chunk at a time. */
public final class Uploads {
    /** Well within a frame of 1 MiB, which is what Storm's defaults promise to accept. */
    private static final int CHUNK_BYTES = 512 << 10;

    private Uploads() {}

    /**
     * Checks a jar before anything is sent.
     *
     * @throws IllegalArgumentException if it is not a file that can be read
     */
    public static Path readable(String jar) {
        Path file = Path.of(jar);
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new IllegalArgumentException(
                    "The jar " + jar + (Files.exists(file) ? " is not a file that can be read" : " does not exist"));
        }
        return file;
    }

    /** Uploads a topology's jar, and returns the token by which a submit refers to it. */
    public static String jar(Nimbus.Iface nimbus, Path jar, ProgressListener progress) throws TException {
        long size = jar.toFile().length();
        String token = nimbus.beginFileUpload();
        progress.onStart(jar.toString(), token, size);
        stream(jar, (chunk, sent) -> {
            nimbus.uploadChunk(token, chunk);
            progress.onProgress(jar.toString(), token, sent, size);
        });
        nimbus.finishFileUpload(token);
        progress.onCompleted(jar.toString(), token, size);
        return token;
    }

    /** Stores a file as a new blob. */
    static void blob(Nimbus.Iface nimbus, String key, Path file) throws TException {
        String upload = nimbus.beginCreateBlob(key, new SettableBlobMeta(List.of()));
        try {
            stream(file, (chunk, sent) -> nimbus.uploadBlobChunk(upload, chunk));
            nimbus.finishBlobUpload(upload);
        } catch (TException | RuntimeException e) {
            try {
                nimbus.cancelBlobUpload(upload);
            } catch (TException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    private static void stream(Path file, ChunkSink sink) throws TException {
        try (InputStream in = Files.newInputStream(file)) {
            long sent = 0;
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                sent += chunk.length;
                sink.accept(ByteBuffer.wrap(chunk), sent);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    private interface ChunkSink {
        void accept(ByteBuffer chunk, long sentInAll) throws TException;
    }
}
