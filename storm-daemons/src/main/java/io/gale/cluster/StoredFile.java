package io.gale.cluster;

import io.gale.generated.FileReference;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** A file that Nimbus keeps, known by its content. */
public record StoredFile(String sha256, long size) {
    private static final Pattern SHA256 = Pattern.compile("[0-9a-f]{64}");

    public StoredFile {
        // The digest becomes a file name.
        if (!SHA256.matcher(sha256).matches()) {
            throw new IllegalArgumentException("Not a SHA-256 digest: " + sha256);
        }
    }

    /** Describes the bytes that went into a digest from {@link #newDigest()}. */
    public static StoredFile of(MessageDigest digest, long size) {
        return new StoredFile(HexFormat.of().formatHex(digest.digest()), size);
    }

    /** Describes these bytes. */
    public static StoredFile of(byte[] content) {
        MessageDigest digest = newDigest();
        digest.update(content);
        return of(digest, content.length);
    }

    /** Reads the form that Nimbuses send each other. */
    public static StoredFile from(FileReference reference) {
        return new StoredFile(reference.get_sha256(), reference.get_size());
    }

    /** Returns the form that Nimbuses send each other. */
    public FileReference toReference() {
        return new FileReference(sha256, size);
    }

    /** Returns the digest that names files. */
    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    /** Returns whether a file has exactly this content. */
    public boolean isAt(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) != size) {
            return false;
        }
        MessageDigest digest = newDigest();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            return equals(of(digest, in.transferTo(OutputStream.nullOutputStream())));
        }
    }
}
