package io.gale.ui.http;

import io.gale.boot.Installation;
import io.gale.boot.WebServers;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.security.Audience;
import io.gale.security.Keyring;
import io.gale.security.Tls;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStoreException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import org.eclipse.jetty.util.ssl.KeyStoreScanner;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** The certificate that the UI presents: the cluster key's, or an operator's own. Either may change while it runs. */
public final class Https {
    private static final String PATH = WebServers.KEYSTORE;
    private static final String TYPE = "ui.https.keystore.type";
    private static final String PASSWORD = "ui.https.keystore.password";
    private static final String KEY_PASSWORD = "ui.https.key.password";

    private final SslContextFactory.Server engines;
    private final Optional<KeyStoreScanner> renewals;

    private Https(SslContextFactory.Server engines, Optional<KeyStoreScanner> renewals) {
        this.engines = engines;
        this.renewals = renewals;
    }

    /**
     * Returns nothing if the cluster has no key.
     *
     * @throws ConfigException if the settings ask for HTTPS all the same, or name a keystore that cannot be used
     */
    public static Optional<Https> of(Map<String, ?> conf, Optional<Keyring> keyring) {
        Settings settings = new Settings(conf);
        List<String> asking = WebServers.askingForHttps(conf);
        if (keyring.isEmpty() && !asking.isEmpty()) {
            throw new ConfigException(asking.get(0) + " asks for HTTPS, which the UI"
                    + " serves only with the cluster's key. Make one with `storm key create`, or remove the setting if"
                    + " you can run without HTTPS.");
        }
        return keyring.map(key -> asking.contains(PATH) ? ofKeystore(settings) : ofKey(key));
    }

    SslContextFactory.Server engines() {
        return engines;
    }

    /** Returns what watches an operator's keystore, once a server has started it. */
    Optional<KeyStoreScanner> renewals() {
        return renewals;
    }

    private static Https ofKey(Keyring keyring) {
        SslContextFactory.Server engines = new SslContextFactory.Server() {
            @Override
            public SSLEngine newSSLEngine(InetSocketAddress peer) {
                return Tls.serverEngine(keyring, Audience.WEB);
            }
        };
        // Jetty sizes its buffers by this one.
        engines.setSslContext(keyring.latest().context(Audience.WEB));
        return new Https(engines, Optional.empty());
    }

    private static Https ofKeystore(Settings settings) {
        Path file = Installation.current().confDir().resolve(settings.text(PATH));
        SslContextFactory.Server engines = new SslContextFactory.Server();
        settings.optionalText(TYPE).ifPresent(engines::setKeyStoreType);
        settings.optionalText(PASSWORD).ifPresent(engines::setKeyStorePassword);
        settings.optionalText(KEY_PASSWORD).ifPresent(engines::setKeyManagerPassword);
        // Here, since Javalin would report a failure with a stack trace.
        try {
            engines.setKeyStorePath(file);
            engines.start();
        } catch (Exception e) {
            throw unusable(file, String.valueOf(e.getMessage()));
        }
        if (engines.getAliases().stream().noneMatch(alias -> hasKey(engines, alias))) {
            throw unusable(file, "it has no certificate with a private key");
        }
        return new Https(engines, Optional.of(new KeyStoreScanner(engines)));
    }

    private static boolean hasKey(SslContextFactory engines, String alias) {
        try {
            return engines.getKeyStore().isKeyEntry(alias);
        } catch (KeyStoreException notLoaded) {
            throw new IllegalStateException(notLoaded);
        }
    }

    private static ConfigException unusable(Path file, String cause) {
        return new ConfigException("The UI cannot use the keystore %s (%s). Check %s, %s, %s and %s."
                .formatted(file, cause, PATH, TYPE, PASSWORD, KEY_PASSWORD));
    }
}
