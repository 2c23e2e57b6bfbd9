package io.gale.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.config.ConfigFiles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "storm.zookeeper.ssl.keystore.password",
                "storm.zookeeper.auth.payload",
                "dataSource.Password",
                "AWS_SECRET_ACCESS_KEY",
                "accessToken",
                "my.apiKey",
                "sasl.jaas.config",
                "basic.auth.user.info",
                "db_pass",
                "dbPass",
                "db.pw",
                "twitter.consumerKey",
                "ssl.keystore.key",
                "AWS_KEY",
                "slack.webhook.url",
                "redis.auth"
            })
    void aSecretIsKnownByItsNameAtAnyDepth(String name) {
        Map<String, Object> settings = Map.of(name, "hunter2", "outer", List.of(Map.of(name, 424242)));

        assertThat(Secrets.hideIn(settings))
                .isEqualTo(Map.of(name, Secrets.HIDDEN, "outer", List.of(Map.of(name, Secrets.HIDDEN))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xmx1g -Djavax.net.ssl.keyStorePassword=hunter2 -Dkept",
                "-Ddb.password=a,b;hunter2 -Dkept",
                "jdbc:postgresql://kept/shop?user=app&password=hunter2",
                "redis://:hunter2@kept:6379",
                "amqp://app:p@ss/hunter2@kept/shop",
                "jdbc:oracle:thin:app/hunter2@kept:1521/shop",
                "kept required username=\"app\" password=\"two \\\" hunter2\";",
                "{\"client_secret\": \"two hunter2\", \"kept\": 1}",
                "jdbc:sqlserver://kept;password={two hunter2}",
                "https://hunter2@kept/repository",
                "load --db-password hunter2 --kept",
                "Authorization: Bearer hunter2 kept"
            })
    void aSecretInsideATextGoesAndTheRestStays(String text) {
        assertThat(Json.write(Secrets.hideIn(Map.of("setting", text))))
                .doesNotContain("hunter2")
                .contains("kept", Secrets.HIDDEN);
    }

    @Test
    void aSecretMayBeTheNextArgumentOrAKeyUnderAnyName() {
        Map<String, Object> settings = Map.of(
                "command",
                List.of("load", "--password", "hunter2", "--kept"),
                "identity",
                "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n");

        assertThat(Secrets.hideIn(settings))
                .containsEntry("command", List.of("load", "--password", Secrets.HIDDEN, "--kept"))
                .containsEntry("identity", Secrets.HIDDEN);
    }

    @Test
    void ordinarySettingsAreShownAsTheyAre() {
        Map<String, Object> settings = Map.of(
                "tokenizer", "whitespace",
                "bypass", "cache",
                "BYPASS", "cache",
                "ssl.keystore.type", "PKCS12",
                "partition.key", "customer",
                "author", "anonymous",
                "use.token", true,
                "topology.auto-credentials", List.of(),
                "key.serializer", "StringSerializer",
                "url", "http://localhost:8080/a?b=c");

        assertThat(Secrets.hideIn(settings)).isEqualTo(settings);
        Map<String, Object> defaults = ConfigFiles.defaults();
        assertThat(Secrets.hideIn(defaults)).isEqualTo(defaults);
    }
}
