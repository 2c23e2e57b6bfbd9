package io.gale.boot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Where logs and the daemons' files go when no setting names their folder. */
final class DefaultFolders {
    private DefaultFolders() {}

    /** Returns the folder of this name in the installation, or in the user's state folder if that is out of reach. */
    static Path of(Path home, String name) {
        Path beside = home.resolve(name);
        // A user's own files are not left behind because their disk has turned read-only. That is an error to report.
        boolean usable = Files.exists(beside) ? Files.isWritable(beside) || isOwn(beside) : Files.isWritable(home);
        return usable ? beside : stateFolder().resolve("gale").resolve(name);
    }

    private static boolean isOwn(Path folder) {
        try {
            return Files.getOwner(folder).getName().equals(System.getProperty("user.name"));
        } catch (IOException e) {
            return false;
        }
    }

    /** As the XDG Base Directory Specification has it, which ignores a path that is not absolute. */
    private static Path stateFolder() {
        Path named = Path.of(System.getenv().getOrDefault("XDG_STATE_HOME", ""));
        String user = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return named.isAbsolute() ? named : Path.of(user, ".local", "state").toAbsolutePath();
    }
}
