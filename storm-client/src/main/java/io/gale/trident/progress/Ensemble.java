package io.gale.trident.progress;

import io.gale.config.Settings;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.storm.Config;

/**
 * The ZooKeeper that holds a topology's progress.
 *
 * @param servers {@code host:port}, sorted and separated by commas
 */
public record Ensemble(String servers, String root) {
    /** Reads the {@code transactional.zookeeper} settings, which fall back on the cluster's own ZooKeeper. */
    public static Ensemble of(Settings settings) {
        List<String> own = settings.texts(Config.TRANSACTIONAL_ZOOKEEPER_SERVERS);
        List<String> hosts = own.isEmpty() ? settings.texts(Config.STORM_ZOOKEEPER_SERVERS) : own;
        int port = settings.integer(Config.TRANSACTIONAL_ZOOKEEPER_PORT, settings.integer(Config.STORM_ZOOKEEPER_PORT));
        return new Ensemble(
                hosts.stream().map(host -> host + ":" + port).sorted().collect(Collectors.joining(",")),
                Layout.tidy(settings.text(Config.TRANSACTIONAL_ZOOKEEPER_ROOT)));
    }

    /** Where one stream's progress is. Two streams share their progress if this is the same. */
    public String placeOf(String stream) {
        return servers + Layout.tidy(root + "/" + stream);
    }
}
