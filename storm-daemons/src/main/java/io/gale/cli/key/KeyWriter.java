package io.gale.cli.key;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.gale.cli.base.Refusal;
import io.gale.cluster.Folders;
import io.gale.security.KeyFile;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes key files whole and synced, and never so that another user could read one on the way. */
final class KeyWriter {
    private static final FileAttribute<?> OWNER_ONLY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

    private interface Placement {
        void place(Path draft) throws IOException;
    }

    private KeyWriter() {}

    /** Makes a file that only its owner can read. A rename would replace a file, so it first claims the name. */
    static void create(Path file, KeyFile content) throws IOException {
        write(file, content, draft -> Files.move(draft, Files.createFile(file, OWNER_ONLY), ATOMIC_MOVE));
    }

    /** Changes a file's content, and keeps its owner, group and mode, and any symbolic link that leads to it. */
    static void replace(Path file, KeyFile content) throws IOException {
        Path real = file.toRealPath();
        PosixFileAttributes before = Files.readAttributes(real, PosixFileAttributes.class);
        write(real, content, draft -> {
            PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
            try {
                view.setOwner(before.owner());
                view.setGroup(before.group());
            } catch (FileSystemException e) {
                throw new Refusal(real + " belongs to " + before.owner().getName() + ":"
                        + before.group().getName() + ", and this user cannot keep it so. Run this as root.");
            }
            view.setPermissions(before.permissions());
            Files.move(draft, real, ATOMIC_MOVE);
        });
    }

    private static void write(Path file, KeyFile content, Placement placement) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new Refusal("Cannot write " + file + ", since " + folder + " is not a folder that "
                    + System.getProperty("user.name") + " may write to.");
        }
        Path draft = Files.createTempFile(folder, ".key", ".tmp", OWNER_ONLY);
        try {
            Files.writeString(draft, content.toJson(), WRITE, SYNC);
            placement.place(draft);
        } finally {
            Files.deleteIfExists(draft);
        }
        Folders.sync(folder);
    }
}
