package io.gale.client;

import io.gale.config.Settings;
import io.gale.generated.Control;
import java.io.Closeable;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.Config;

/** The Nimbuses of the local clusters in this JVM, for their own workers to find. Each is known by its folder. */
public final class LocalNimbuses {
    private static final Map<String, Control.Iface> BY_FOLDER = new ConcurrentHashMap<>();

    private LocalNimbuses() {}

    /** Lists the Nimbus of the cluster with these settings, until the result is closed. */
    public static Closeable list(Map<String, ?> conf, Control.Iface nimbus) {
        String folder = folderOf(conf);
        BY_FOLDER.put(folder, nimbus);
        return () -> BY_FOLDER.remove(folder);
    }

    /** Returns the Nimbus of a worker with these settings, if that runs in a local cluster. */
    public static Optional<Control.Iface> of(Map<String, ?> conf) {
        return Optional.ofNullable(BY_FOLDER.get(folderOf(conf)));
    }

    private static String folderOf(Map<String, ?> conf) {
        return new Settings(conf).text(Config.STORM_LOCAL_DIR);
    }
}
