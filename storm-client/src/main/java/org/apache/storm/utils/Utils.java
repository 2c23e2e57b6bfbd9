package org.apache.storm.utils;

import io.gale.config.ConfigException;
import io.gale.config.ConfigFiles;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import io.gale.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import org.apache.storm.Config;
import org.apache.storm.blobstore.ClientBlobStore;
import org.apache.storm.blobstore.NimbusBlobStore;
import org.apache.storm.generated.GlobalStreamId;
import org.jspecify.annotations.Nullable;

/** The small helpers that topologies written for Storm call. */
public class Utils {
    /** The stream that is meant when none is named. */
    public static final String DEFAULT_STREAM_ID = "default";

    /** Read once, since bolts may ask for every tuple. Empty if storm.yaml names none. */
    private static volatile @Nullable String configuredHostname;

    /** The defaults, then storm.yaml, then the {@code -c} options. */
    public static Map<String, Object> readStormConfig() {
        return ConfigFiles.load();
    }

    /** The defaults alone. */
    public static Map<String, Object> readDefaultConfig() {
        return ConfigFiles.defaults();
    }

    /** The {@code -c} options alone. */
    public static Map<String, Object> readCommandLineOpts() {
        return ConfigFiles.commandLineOptions();
    }

    /** Reads a YAML file that must exist: in the conf folder, on the class path, or at this path. */
    public static Map<String, Object> findAndReadConfigFile(String name) {
        return findAndReadConfigFile(name, true);
    }

    /** Reads a YAML file in the conf folder, on the class path, or at this path. One that may be missing is empty. */
    public static Map<String, Object> findAndReadConfigFile(String name, boolean mustExist) {
        if (name.equals("defaults.yaml")) {
            return readDefaultConfig();
        }
        Optional<Map<String, Object>> found = ConfigFiles.find(name)
                .or(() -> Optional.of(Path.of(name)).filter(Files::exists).map(ConfigFiles::read));
        if (mustExist && found.isEmpty()) {
            throw new ConfigException("There is no settings file " + name + ", on the class path or as a path");
        }
        return found.orElseGet(HashMap::new);
    }

    /** Connects to the blob store that {@code client.blobstore.class} names, which by default is Nimbus's. */
    public static ClientBlobStore getClientBlobStore(Map<String, Object> conf) {
        ClientBlobStore store = new Settings(conf)
                .optionalText(Config.CLIENT_BLOBSTORE)
                .map(name -> Plugins.create(Config.CLIENT_BLOBSTORE, name, ClientBlobStore.class))
                .orElseGet(NimbusBlobStore::new);
        store.prepare(conf);
        return store;
    }

    /** Whether the settings reach tasks unchanged, although they travel as JSON. */
    public static boolean isValidConf(Map<String, Object> conf) {
        return Json.survives(conf);
    }

    /** Reads a JSON object. Null is an empty one. */
    public static Map<String, Object> parseJson(@Nullable String json) {
        return json == null ? new HashMap<>() : Json.parseObject(json);
    }

    /** Sleeps by {@link Time}'s clock. An interrupt stays set, and is thrown inside a RuntimeException. */
    public static void sleep(long millis) {
        try {
            Time.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RuntimeException(e);
        }
    }

    /** The values in a mutable list. */
    public static List<Object> tuple(@Nullable Object... values) {
        return new ArrayList<>(Arrays.asList(values));
    }

    /** The key's value, or the default if that is absent or null. */
    public static <S, T> T get(Map<S, T> map, S key, T defaultValue) {
        T value = map.get(key);
        return value == null ? defaultValue : value;
    }

    /** A new map with the entries of both. The second wins a clash, and may be null. */
    public static <K, V> Map<K, V> merge(
            Map<? extends K, ? extends V> first, @Nullable Map<? extends K, ? extends V> second) {
        Map<K, V> merged = new HashMap<>(first);
        if (second != null) {
            merged.putAll(second);
        }
        return merged;
    }

    /** The items' texts with the separator between them. */
    public static <T> String join(Iterable<T> items, String separator) {
        StringJoiner joined = new StringJoiner(separator);
        items.forEach(item -> joined.add(String.valueOf(item)));
        return joined.toString();
    }

    /** The number with its sign bit cleared, as for picking a partition from a hash. */
    public static int toPositive(int number) {
        return number & Integer.MAX_VALUE;
    }

    /** A random UUID. */
    public static String uuid() {
        return UUID.randomUUID().toString();
    }

    /** The name by which the cluster knows this machine: {@code storm.local.hostname}, else {@link #localHostname}. */
    public static String hostname() throws UnknownHostException {
        String configured = configuredHostname;
        if (configured == null) {
            configured = new Settings(readStormConfig()).text(Config.STORM_LOCAL_HOSTNAME, "");
            configuredHostname = configured;
        }
        return configured.isEmpty() ? localHostname() : configured;
    }

    /** This machine's fully qualified name. */
    public static String localHostname() throws UnknownHostException {
        return InetAddress.getLocalHost().getCanonicalHostName();
    }

    /** This process's id. */
    public static String processPid() {
        return Long.toString(ProcessHandle.current().pid());
    }

    /** Whether the id is that of a system component or stream. */
    public static boolean isSystemId(String id) {
        return id.startsWith("__");
    }

    /** Names a component's stream; null is the default stream. */
    public static GlobalStreamId getGlobalStreamId(String componentId, @Nullable String streamId) {
        return new GlobalStreamId(componentId, streamId == null ? DEFAULT_STREAM_ID : streamId);
    }

    /** Takes the bytes that remain in the buffer. */
    public static byte[] toByteArray(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    /** Java serialization. A failure is the cause of a RuntimeException. */
    public static byte[] javaSerialize(@Nullable Object object) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            throw new RuntimeException(e);
        }
        return bytes.toByteArray();
    }

    /** Java deserialization, with the thread's context class loader. Only for bytes that are trusted as code is. */
    public static <T> T javaDeserialize(byte[] serialized, Class<T> type) {
        try (ObjectInputStream in = new ContextObjectInput(new ByteArrayInputStream(serialized))) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new RuntimeException(e);
        }
    }

    /** The exception itself if it is unchecked, else a RuntimeException around it. */
    public static RuntimeException wrapInRuntime(Exception e) {
        return e instanceof RuntimeException unchecked ? unchecked : new RuntimeException(e);
    }

    /** Whether the throwable or one of its causes is of the type. */
    public static boolean exceptionCauseIsInstanceOf(Class<?> type, @Nullable Throwable throwable) {
        return firstCause(type, throwable) != null;
    }

    /** The throwable or the first of its causes that is of the type, or null. */
    public static <T extends Throwable> @Nullable T unwrapTo(Class<T> type, @Nullable Throwable throwable) {
        return firstCause(type, throwable);
    }

    private static <T> @Nullable T firstCause(Class<T> type, @Nullable Throwable throwable) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = throwable; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                return type.cast(cause);
            }
        }
        return null;
    }

    private static final class ContextObjectInput extends ObjectInputStream {
        ContextObjectInput(InputStream in) throws IOException {
            super(in);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass described) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(
                        described.getName(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException e) {
                return super.resolveClass(described); // knows the primitive types
            }
        }
    }
}
