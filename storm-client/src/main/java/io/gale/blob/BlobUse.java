package io.gale.blob;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;

/**
 * One entry of {@code topology.blobstore.map}.
 *
 * @param localName what it is called in a worker's working directory
 * @param uncompress whether it is an archive, which workers see as a folder
 * @param workerRestart whether an update restarts the workers
 */
public record BlobUse(String key, String localName, boolean uncompress, boolean workerRestart) {
    /** What a worker's working directory holds already. */
    private static final Set<String> TAKEN = Set.of("artifacts", "launch.json", "pids", "resources", "tmp");

    /**
     * Returns the blobs that a topology's settings ask for, in the order of their keys.
     *
     * @throws ConfigException for a key or a name that cannot be used
     */
    public static List<BlobUse> listedIn(Map<String, ?> conf) {
        Map<String, Object> entries = new TreeMap<>(new Settings(conf).map(Config.TOPOLOGY_BLOBSTORE_MAP));
        Set<String> names = new HashSet<>(TAKEN);
        List<BlobUse> uses = new ArrayList<>();
        for (String key : entries.keySet()) {
            try {
                BlobUse use = of(key, new Settings(new Settings(entries).map(key)));
                if (!names.add(use.localName())) {
                    throw new ConfigException("A worker's folder has something else named '" + use.localName()
                            + "'. Give the blob another localname.");
                }
                uses.add(use);
            } catch (ConfigException e) {
                throw new ConfigException("In " + Config.TOPOLOGY_BLOBSTORE_MAP + ": " + e.getMessage(), e);
            }
        }
        return uses;
    }

    private static BlobUse of(String key, Settings options) {
        BlobKeys.problem(key).ifPresent(problem -> {
            throw new ConfigException(problem);
        });
        String localName = options.text("localname", key).replaceFirst("^\\./", "");
        if (!BlobKeys.isFileName(localName)) {
            throw new ConfigException("The localname '" + localName + "' must be a plain file name, with no '/'.");
        }
        return new BlobUse(key, localName, options.flag("uncompress", false), options.flag("workerRestart", false));
    }
}
