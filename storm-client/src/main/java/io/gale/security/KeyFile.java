package io.gale.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.gale.config.ConfigException;
import io.gale.shaded.gson.Gson;
import io.gale.shaded.gson.GsonBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a key file holds: one key, or two while the first is being replaced. A process trusts all of them, and presents
 * the one in use. A replacement has three steps, and hosts that are one step apart accept each other.
 *
 * @param keys oldest first
 * @param inUse the id of one of them
 * @param retired what is left of the keys that were replaced
 */
public record KeyFile(int format, List<Key> keys, String inUse, List<Retired> retired) {
    /** The version of the file's layout. */
    public static final int FORMAT = 1;

    private static final int MAX_BYTES = 1 << 20;
    private static final Set<PosixFilePermission> TOO_OPEN =
            Set.of(PosixFilePermission.OTHERS_READ, PosixFilePermission.OTHERS_WRITE);
    private static final Gson GSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    /** How far a replacement has come. */
    public enum Stage {
        /** There is one key. */
        SETTLED,
        /** The new key is trusted, and the old one is still in use. */
        ADDED,
        /** The new key is in use, and the old one is still trusted. */
        SWITCHED
    }

    /** A former key's secret. It still opens the nodes that no running daemon has given the new key, and locks none. */
    public record Retired(String id, String zooKeeperSecret) {
        public Retired {
            requireNonNull(id);
            requireNonNull(zooKeeperSecret);
        }

        @Override
        public String toString() {
            return "Retired[" + id + "]";
        }
    }

    private record Header(int format) {}

    public KeyFile {
        keys = List.copyOf(keys);
        retired = List.copyOf(requireNonNullElse(retired, List.of()));
        if (keys.size() > 2 || keys.stream().noneMatch(key -> key.id().equals(inUse))) {
            throw new IllegalArgumentException("A key file has one or two keys, of which one is in use");
        }
    }

    /** Makes a file that has retired no key. */
    public KeyFile(int format, List<Key> keys, String inUse) {
        this(format, keys, inUse, List.of());
    }

    /** Returns the file of a new cluster. */
    public static KeyFile of(Key key) {
        return new KeyFile(FORMAT, List.of(key), key.id());
    }

    /**
     * Reads a file. No error quotes its content.
     *
     * @throws ConfigException if it is missing, damaged, of a later format, open to other users, or its group may write it
     */
    public static KeyFile read(Path file) {
        if (Files.isDirectory(file)) {
            throw new ConfigException(file + " is a folder. " + Keyring.FILE + " must name the key's own file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            if (view != null) {
                requirePrivate(file, view.readAttributes().permissions());
            }
            return parse(file, new String(in.readNBytes(MAX_BYTES), UTF_8));
        } catch (NoSuchFileException e) {
            throw new ConfigException("There is no key at " + file + ". Copy the cluster's key there, or make one"
                    + " for a new cluster with `storm key create`.");
        } catch (AccessDeniedException e) {
            throw new ConfigException("The user " + System.getProperty("user.name") + " may not read the key " + file
                    + ". Give the file to that user, or to one of that user's groups.");
        } catch (IOException e) {
            throw new ConfigException("Cannot read the key " + file + ": " + e.getMessage(), e);
        }
    }

    /** Returns the file's content. */
    public String toJson() {
        return GSON.toJson(this) + "\n";
    }

    /** Returns the key that is presented to peers. */
    public Key keyInUse() {
        return keys.stream().filter(key -> key.id().equals(inUse)).findFirst().orElseThrow();
    }

    /** Returns the key that will be left when a replacement is over. */
    public Key newest() {
        return keys.get(keys.size() - 1);
    }

    /** Returns false for a DRPC caller's credential. */
    public boolean isMember() {
        return keys.stream().allMatch(key -> key.member() != null);
    }

    /** Returns how far a replacement has come. */
    public Stage stage() {
        if (keys.size() == 1) {
            return Stage.SETTLED;
        }
        return inUse.equals(newest().id()) ? Stage.SWITCHED : Stage.ADDED;
    }

    /** Returns the file after the next step of a replacement. Only the first step asks for a new key. */
    public KeyFile nextStep(Supplier<Key> newKey) {
        return switch (stage()) {
            case SETTLED -> new KeyFile(FORMAT, List.of(newest(), newKey.get()), inUse, retired);
            case ADDED -> new KeyFile(FORMAT, keys, newest().id(), retired);
            case SWITCHED -> new KeyFile(FORMAT, List.of(newest()), inUse, retiring(keys.get(0)));
        };
    }

    /** Returns a DRPC caller's credential. It presents the newest key, so one renewal sees it through a replacement. */
    public KeyFile forCallers() {
        return new KeyFile(FORMAT, keys.stream().map(Key::withoutMember).toList(), newest().id());
    }

    private List<Retired> retiring(Key key) {
        Stream<Retired> secret =
                Stream.ofNullable(key.member()).map(own -> new Retired(key.id(), own.zooKeeperSecret()));
        return Stream.concat(retired.stream(), secret).toList();
    }

    private static void requirePrivate(Path file, Set<PosixFilePermission> mode) {
        String wayOut = " the key " + file + ". Run: chmod g-w,o-rw '" + file + "'";
        if (!Collections.disjoint(mode, TOO_OPEN)) {
            throw new ConfigException("Every user of this machine can use" + wayOut);
        }
        if (mode.contains(PosixFilePermission.GROUP_WRITE)) {
            throw new ConfigException("Every member of its group can change" + wayOut);
        }
    }

    private static KeyFile parse(Path file, String text) {
        int format = decode(file, text, Header.class).format();
        if (format > FORMAT) {
            throw new ConfigException("The key " + file + " has format " + format + ", and this Gale reads format "
                    + FORMAT + ". Use the Gale that wrote it, or a later one.");
        }
        return decode(file, text, KeyFile.class);
    }

    private static <T> T decode(Path file, String text, Class<T> type) {
        try {
            return requireNonNull(GSON.fromJson(text, type));
        } catch (RuntimeException e) {
            // Gson's message may quote secrets, so it is left out.
            throw damaged(file);
        }
    }

    static ConfigException damaged(Path file) {
        return new ConfigException(
                file + " is damaged, or is not a key of Gale's. Copy it again from a host that has the cluster's key.");
    }
}
