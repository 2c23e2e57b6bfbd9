package io.gale.nimbus.plugins;

import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.apache.storm.nimbus.ITopologyActionNotifierPlugin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the operator's {@link ITopologyActionNotifierPlugin}, if there is one. No command waits for it. */
public final class Notifier implements AutoCloseable {
    private static final String KEY = "nimbus.topology.action.notifier.plugin.class";
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);
    private static final int MAX_WAITING = 10_000;

    private final Optional<ITopologyActionNotifierPlugin> plugin;
    private final Semaphore room = new Semaphore(MAX_WAITING);
    private final PluginThread thread = new PluginThread("nimbus-notifier");

    /** Prepares it, and throws {@link ConfigException} if that fails. */
    public Notifier(Map<String, Object> conf) {
        plugin = new Settings(conf)
                .optionalText(KEY)
                .map(name -> Plugins.prepared(
                        KEY,
                        name,
                        ITopologyActionNotifierPlugin.class,
                        notifier -> notifier.prepare(new HashMap<>(conf))));
    }

    /** Passes on an action that Nimbus has accepted. */
    public void tell(String topologyName, String action) {
        if (plugin.isEmpty()) {
            return;
        }
        if (!room.tryAcquire()) {
            LOG.warn("The notifier is {} actions behind, and misses {} of {}", MAX_WAITING, action, topologyName);
            return;
        }
        thread.execute(() -> {
            room.release();
            plugin.get().notify(topologyName, action);
        });
    }

    @Override
    public void close() {
        plugin.ifPresent(present -> thread.execute(present::cleanup));
        thread.close();
    }
}
