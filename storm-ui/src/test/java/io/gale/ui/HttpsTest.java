package io.gale.ui;

import static io.gale.ui.Client.READ;
import static io.gale.ui.Client.bearer;
import static io.gale.ui.Keys.FIRST;
import static io.gale.ui.Keys.SECOND;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.config.ConfigException;
import io.gale.config.ConfigRules;
import io.gale.security.Identity;
import io.gale.security.Key;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.gale.text.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which certificate the UI presents, and to which names it answers. */
class HttpsTest {
    private static final String VIEWER = bearer(FIRST, Role.VIEWER);

    private final Map<String, Object> conf = new HashMap<>();
    private Path keyFile;
    private Path keystore;

    @BeforeEach
    void writeKey(@TempDir Path dir) throws IOException {
        keyFile = Keys.write(dir.resolve("cluster.key"), KeyFile.of(FIRST));
        keystore = dir.resolve("own store");
        conf.put(Keyring.FILE, keyFile.toString());
    }

    @Test
    void plainHttpIsToldToUseHttpsAndGetsNothingElse() throws IOException {
        try (UiServer ui = UiServer.start(conf, 0)) {
            assertThat(ui.address()).hasScheme("https");
            for (String request : List.of(READ, "GET /login.html", "GET https://localhost/assets/live.js")) {
                assertThat(Client.plain(ui)
                                .send(request, VIEWER, "X-Forwarded-Proto: https")
                                .text())
                        .startsWith("HTTP/1.1 400")
                        .contains("Use https://");
            }
        }
    }

    @Test
    void itAnswersToItsCertificatesNamesAndItsOwnAndSaysWhatToDoAboutOthers() throws Exception {
        conf.put("gale.ui.host.names", List.of("proxy.example"));
        try (UiServer ui = UiServer.start(conf, 0)) {
            Client client = Client.trusting(FIRST, ui);

            for (String name : List.of("First.example:8080", "proxy.example")) {
                assertThat(client.send(READ, VIEWER, "Host: " + name).status()).isEqualTo(200);
            }
            assertThat(client.send(READ, VIEWER, "Host: other.example").text())
                    .startsWith("HTTP/1.1 403")
                    .contains("certificate", "gale.ui.host.names");
        }
    }

    @Test
    void theCertificateTheTokensAndTheSessionsFollowAReplacement() throws Exception {
        try (UiServer ui = UiServer.start(conf, 0)) {
            Client old = Client.trusting(FIRST, ui);
            Client renewed = Client.trusting(SECOND, ui);
            String oldSession = old.logIn(FIRST, Role.VIEWER).cookie();

            takeNextStep();
            String newSession = old.logIn(SECOND, Role.VIEWER).cookie();

            takeNextStep();
            assertThatThrownBy(() -> old.send(READ, VIEWER)).isInstanceOf(SSLHandshakeException.class);
            assertThat(renewed.send(READ, VIEWER, "Host: ui.second.example").status())
                    .isEqualTo(200);
            assertThat(renewed.send(READ, oldSession).status()).isEqualTo(200);

            takeNextStep();
            assertThat(renewed.send(READ, VIEWER).status()).isEqualTo(401);
            assertThat(renewed.send(READ, oldSession).status()).isEqualTo(401);
            assertThat(renewed.send(READ, newSession).status()).isEqualTo(200);
        }
    }

    @Test
    void anOperatorsOwnCertificateIsPresentedAndRenewed() throws Exception {
        useKeystore(SECOND);
        try (UiServer ui = UiServer.start(conf, 0)) {
            Client client = Client.trusting(SECOND, ui);
            assertThat(client.send(READ, VIEWER, "Host: ui.second.example").status())
                    .isEqualTo(200);
            assertThat(client.send(READ, bearer(SECOND, Role.VIEWER)).status()).isEqualTo(401);

            useKeystore(FIRST);

            Client renewed = Client.trusting(FIRST, ui);
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptionsInstanceOf(IOException.class)
                    .until(() -> renewed.send(READ, VIEWER).status() == 200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"keystore.path", "keystore.type", "keystore.password", "key.password"})
    void aWrongSettingOfTheKeystoreStopsTheStart(String setting) throws Exception {
        useKeystore(SECOND);
        conf.put("ui.https." + setting, "wrong");

        assertThatThrownBy(() -> UiServer.start(conf, 0))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("ui.https." + setting)
                .hasMessageNotContaining("hunter");
    }

    @Test
    void aKeystoreWithoutAPrivateKeyStopsTheStart() throws Exception {
        KeyStore store = emptyStore();
        store.setCertificateEntry("ui", Keys.certificate(SECOND.authority()));
        use(store);

        assertThatThrownBy(() -> UiServer.start(conf, 0))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("private key");
    }

    @ParameterizedTest
    @CsvSource({"ui.https.port, 8443", "ui.https.keystore.path, ui.p12"})
    void httpsWithoutTheClustersKeyIsRefused(String setting, String value) {
        assertThatThrownBy(() -> UiServer.start(Map.of(setting, Json.parseOrText(value)), 0))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(setting, "storm key create");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ui.https.need.client.auth", "ui.https.want.client.auth"})
    void clientCertificatesAreRefused(String setting) {
        assertThatThrownBy(() -> ConfigRules.check(Map.of(setting, true))).hasMessageContaining("asks for protection");
    }

    @Test
    void aCallersCredentialServesNoUi() throws IOException {
        Keys.write(keyFile, KeyFile.of(FIRST).forCallers());

        assertThatThrownBy(() -> UiServer.start(conf, 0))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("DRPC caller");
    }

    private void takeNextStep() throws IOException {
        Keys.write(keyFile, KeyFile.read(keyFile).nextStep(() -> SECOND));
    }

    /** Any certificate will do for an operator's own, so it borrows a key's. */
    private void useKeystore(Key lender) throws Exception {
        Identity identity = lender.member().identity();
        KeyStore store = emptyStore();
        store.setKeyEntry(
                "ui",
                KeyFactory.getInstance("EC")
                        .generatePrivate(
                                new PKCS8EncodedKeySpec(Base64.getDecoder().decode(identity.privateKey()))),
                "hunter3".toCharArray(),
                new Certificate[] {Keys.certificate(identity.certificate())});
        conf.put("ui.https.key.password", "hunter3");
        use(store);
    }

    private void use(KeyStore store) throws Exception {
        Path draft = keystore.resolveSibling("draft");
        try (OutputStream out = Files.newOutputStream(draft)) {
            store.store(out, "hunter2".toCharArray());
        }
        conf.put(
                "ui.https.keystore.path",
                Files.move(draft, keystore, ATOMIC_MOVE).toString());
        conf.put("ui.https.keystore.password", "hunter2");
    }

    private static KeyStore emptyStore() throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
