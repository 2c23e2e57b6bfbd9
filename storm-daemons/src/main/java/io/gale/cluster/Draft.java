package io.gale.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;

/** A file that is being written, under a name that nothing reads. Closing it removes it, unless it was moved. */
public final class Draft implements Closeable {
    /** How the name of a draft ends. */
    public static final String SUFFIX = ".part";

    private final Path path;
    private final FileChannel channel;
    private final MessageDigest digest = StoredFile.newDigest();
    private long size;

    private Draft(Path path) throws IOException {
        this.path = path;
        channel = FileChannel.open(path, StandardOpenOption.WRITE);
    }

    /** Begins a file that only this user can read. */
    public static Draft in(Path folder) throws IOException {
        return new Draft(Files.createTempFile(folder, "draft-", SUFFIX));
    }

    /** Makes or replaces a small file, atomically and durably. */
    public static void replace(Path file, String text) throws IOException {
        replace(file, text.getBytes(UTF_8));
    }

    /** The same, with bytes. */
    public static void replace(Path file, byte[] content) throws IOException {
        try (Draft draft = in(requireNonNull(file.getParent()))) {
            draft.append(ByteBuffer.wrap(content));
            draft.finish();
            draft.moveTo(file);
        }
    }

    /** Returns whether a file is a draft, which a daemon that died may have left. */
    public static boolean isDraft(Path file) {
        return file.toString().endsWith(SUFFIX);
    }

    /** Removes the drafts in a folder that nothing is writing to. */
    public static void removeAllIn(Path folder) throws IOException {
        for (Path file : Folders.list(folder)) {
            if (isDraft(file)) {
                Files.delete(file);
            }
        }
    }

    public Path path() {
        return path;
    }

    public long size() {
        return size;
    }

    /** Writes all that remains in the buffer. */
    public void append(ByteBuffer bytes) throws IOException {
        digest.update(bytes.duplicate());
        while (bytes.hasRemaining()) {
            size += channel.write(bytes);
        }
    }

    /** Syncs the content, and returns what it is. */
    public StoredFile finish() throws IOException {
        channel.force(true);
        channel.close();
        return StoredFile.of(digest, size);
    }

    /** Gives the finished file its name, atomically and durably. */
    public void moveTo(Path target) throws IOException {
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
        Folders.sync(requireNonNull(target.getParent()));
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(path);
    }
}
