package io.gale.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.boot.Installation;
import io.gale.config.Settings;
import io.gale.format.NewerFormatException;
import io.gale.security.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** A daemon's own folder under {@code storm.local.dir}, locked against a second daemon. */
public final class DaemonFolder implements Closeable {
    /** The version of the layout. A later release raises it when an earlier one would misread or sweep away its files. */
    private static final int FORMAT = 1;

    /** Begins the name of an empty file that ends in the version, and so cannot be torn. */
    private static final String FORMAT_MARK = "format-";

    private final Path path;
    private final FileChannel lock;

    private DaemonFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Returns where a daemon, {@code nimbus} or {@code supervisor}, keeps its files. */
    public static Path locate(Settings settings, String daemon) {
        Path local = Installation.current().localDir(settings.text("storm.local.dir"));
        return local.resolve("gale").resolve(daemon).normalize();
    }

    /**
     * Makes the folder if need be, and locks it.
     *
     * @throws IOException with a message for the operator
     */
    public static DaemonFolder claim(Settings settings, String daemon) throws IOException {
        Path path = locate(settings, daemon);
        FileChannel lock;
        try {
            markFormat(PrivateFiles.createFolder(path));
            lock = FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (NewerFormatException e) {
            throw e;
        } catch (IOException e) {
            throw new IOException("Cannot write to " + path + ". Set storm.local.dir to a folder that you own.", e);
        }
        if (!tryLock(lock)) {
            lock.close();
            throw new IOException("Another " + daemon + " is using " + path
                    + ". Stop it, or give this one a storm.local.dir of its own.");
        }
        return new DaemonFolder(path, lock);
    }

    /** Returns a daemon's id. It follows from where the daemon lives, so there is no file to lose or to clone. */
    public static String idOf(String host, Path folder) {
        return UUID.nameUUIDFromBytes((host + "\n" + folder).getBytes(UTF_8)).toString();
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static void markFormat(Path folder) throws IOException {
        int found = Folders.list(folder).stream()
                .map(file -> String.valueOf(file.getFileName()))
                .filter(name -> name.matches(FORMAT_MARK + "\\d{1,9}"))
                .mapToInt(name -> Integer.parseInt(name.substring(FORMAT_MARK.length())))
                .max()
                .orElse(0);
        if (found > FORMAT) {
            throw new NewerFormatException("The folder " + folder, found, FORMAT);
        } else if (found < FORMAT) {
            Files.write(folder.resolve(FORMAT_MARK + FORMAT), new byte[0]);
        }
    }

    private static boolean tryLock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisJvm) {
            return false;
        }
    }
}
