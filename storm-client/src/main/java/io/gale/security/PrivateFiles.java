package io.gale.security;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Makes files and folders that are this user's alone, whatever the umask. What exists keeps the mode that it was given. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Makes a folder. Missing parents are private too, since whoever may write in one could swap the folder. */
    public static Path createFolder(Path folder) throws IOException {
        return Files.createDirectories(folder, mode("rwx------"));
    }

    /** Makes an empty file, or else checks that the one there can be written. */
    public static Path touch(Path file) throws IOException {
        Files.newByteChannel(file, Set.of(CREATE, APPEND), mode("rw-------")).close();
        return file;
    }

    private static FileAttribute<?> mode(String permissions) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
    }
}
