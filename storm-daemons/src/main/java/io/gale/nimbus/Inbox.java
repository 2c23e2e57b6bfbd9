package io.gale.nimbus;

import io.gale.cluster.Draft;
import io.gale.cluster.Folders;
import io.gale.cluster.StoredFile;
import io.gale.security.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Files on their way in, before a submit or a record names them. Nothing here outlives a restart. Thread-safe. */
final class Inbox implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    private static final long MAX_BYTES = 4L << 30;
    private static final int MAX_UPLOADS = 1_000;
    private static final Duration LONGEST_BREAK = Duration.ofMinutes(10);

    private final Path folder;
    private final Duration keepFinished;

    /** By token. */
    private final Map<String, Upload> uploads = new ConcurrentHashMap<>();

    /** The token of the latest finished upload of each blob. */
    private final Map<String, String> blobs = new ConcurrentHashMap<>();

    /** A finished upload. */
    record Jar(StoredFile file, Path path) {}

    /** Guarded by itself. */
    private static final class Upload {
        final Draft draft;
        final @Nullable String blobKey;

        @Nullable
        StoredFile finished;

        volatile long touchedAt = System.nanoTime();

        Upload(Draft draft, @Nullable String blobKey) {
            this.draft = draft;
            this.blobKey = blobKey;
        }
    }

    Inbox(Path folder, Duration keepFinished) throws IOException {
        Folders.delete(folder);
        this.folder = PrivateFiles.createFolder(folder);
        this.keepFinished = keepFinished;
    }

    /** Returns the token of a new upload: with a key, of a jar that a submit will depend on. */
    String begin(@Nullable String blobKey) throws IOException {
        if (uploads.size() >= MAX_UPLOADS) {
            throw new IOException(MAX_UPLOADS + " uploads are waiting already. Try again later");
        }
        String token = UUID.randomUUID().toString();
        try {
            uploads.put(token, new Upload(Draft.in(folder), blobKey));
        } catch (IOException e) {
            throw cannotStore(e);
        }
        return token;
    }

    void append(String token, ByteBuffer chunk) throws IOException {
        Upload upload = upload(token);
        synchronized (upload) {
            if (upload.draft.size() + chunk.remaining() > MAX_BYTES) {
                discard(token);
                throw new IOException("A file may have 4 GiB at most");
            }
            try {
                upload.draft.append(chunk.duplicate());
                upload.touchedAt = System.nanoTime();
            } catch (IOException e) {
                discard(token);
                throw cannotStore(e);
            }
        }
    }

    void finish(String token) throws IOException {
        Upload upload = upload(token);
        synchronized (upload) {
            try {
                upload.finished = upload.draft.finish();
            } catch (IOException e) {
                discard(token);
                throw cannotStore(e);
            }
        }
        if (upload.blobKey != null) {
            blobs.put(upload.blobKey, token);
        }
    }

    Optional<Jar> jar(@Nullable String token) {
        Upload upload = token == null ? null : uploads.get(token);
        if (upload == null) {
            return Optional.empty();
        }
        synchronized (upload) {
            return Optional.ofNullable(upload.finished).map(file -> new Jar(file, upload.draft.path()));
        }
    }

    /** Returns a finished upload, or refuses a token that names none. */
    Jar finished(@Nullable String token) throws IOException {
        return jar(token).orElseThrow(Inbox::expired);
    }

    boolean holds(String token) {
        return uploads.containsKey(token);
    }

    Optional<String> tokenOfBlob(String key) {
        return Optional.ofNullable(blobs.get(key));
    }

    void discard(@Nullable String token) {
        Upload upload = token == null ? null : uploads.remove(token);
        if (upload == null) {
            return;
        }
        blobs.values().remove(token);
        try {
            upload.draft.close();
        } catch (IOException e) {
            LOG.warn("Cannot remove {}: {}", upload.draft.path(), e.toString());
        }
    }

    /** Removes the uploads that broke off, and those that no submit came for. */
    void expire(long nowNanos) {
        uploads.forEach((token, upload) -> {
            Duration limit = jar(token).isPresent() ? keepFinished : LONGEST_BREAK;
            if (nowNanos - upload.touchedAt > limit.toNanos()) {
                discard(token);
            }
        });
    }

    @Override
    public void close() {
        uploads.keySet().forEach(this::discard);
    }

    private IOException cannotStore(IOException cause) {
        if (cause instanceof ClosedChannelException) {
            return expired(); // It had been finished or cancelled.
        }
        LOG.error("Cannot store an upload in {}: {}", folder, cause.toString());
        return new IOException("Nimbus cannot store the upload in " + folder + ": " + cause.getMessage(), cause);
    }

    private Upload upload(@Nullable String token) throws IOException {
        Upload upload = token == null ? null : uploads.get(token);
        if (upload == null) {
            throw expired();
        }
        return upload;
    }

    private static IOException expired() {
        return new IOException("The upload has expired, or Nimbus was restarted. Try again");
    }
}
