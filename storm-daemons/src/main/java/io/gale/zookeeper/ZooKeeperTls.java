package io.gale.zookeeper;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import java.io.IOException;
import java.util.List;
import org.apache.zookeeper.ClientCnxnSocketNetty;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.common.ClientX509Util;
import org.apache.zookeeper.common.X509Exception;

/** Hands Storm's {@code storm.zookeeper.ssl} settings to ZooKeeper's client. */
final class ZooKeeperTls {
    private static final String PREFIX = "storm.zookeeper.ssl.";

    private ZooKeeperTls() {}

    /** Throws a {@link ConfigException} if a store cannot be opened, which the client would only log, for ever. */
    static ZKClientConfig clientConfig(Settings settings) {
        ZKClientConfig config = new ZKClientConfig();
        if (!settings.flag(PREFIX + "enable")) {
            return config;
        }
        config.setProperty(ZKClientConfig.SECURE_CLIENT, "true");
        config.setProperty(ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, ClientCnxnSocketNetty.class.getName());
        config.setProperty(
                "zookeeper.ssl.hostnameVerification", String.valueOf(settings.flag(PREFIX + "hostnameVerification")));
        for (String store : List.of("key", "trust")) {
            settings.optionalText(PREFIX + store + "store.path")
                    .ifPresent(path -> config.setProperty("zookeeper.ssl." + store + "Store.location", path));
            settings.optionalText(PREFIX + store + "store.password")
                    .ifPresent(password -> config.setProperty("zookeeper.ssl." + store + "Store.password", password));
        }
        try (ClientX509Util tls = new ClientX509Util()) {
            tls.createNettySslContextForClient(config);
        } catch (X509Exception | IOException e) {
            throw new ConfigException(
                    "Cannot open " + PREFIX + "keystore.path or " + PREFIX + "truststore.path (" + e.getMessage()
                            + "). Each must end in .jks, .p12 or .pem, and have its password set.",
                    e);
        }
        return config;
    }

    /** Returns what else may keep a client from ZooKeeper, as a sentence to append. */
    static String hint(Settings settings) {
        return settings.flag(PREFIX + "enable")
                ? " The port must be its secureClientPort, and each side must trust the other's certificate."
                : "";
    }
}
