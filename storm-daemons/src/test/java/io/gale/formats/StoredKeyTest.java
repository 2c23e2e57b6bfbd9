package io.gale.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cluster.Draft;
import io.gale.security.Audience;
import io.gale.security.Credentials;
import io.gale.security.KeyFile;
import io.gale.security.KeyMaker;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.gale.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredKeyTest {
    private static final String WARNING = "\"warning\": \"A TEST KEY. It is public, and protects nothing.\",";

    @TempDir
    Path folder;

    @Test
    void aKeyGivesItsTokensAndCertificates() throws Exception {
        for (String fixture : fixtures()) {
            Map<?, ?> key = (Map<?, ?>) ((List<?>) Json.parseObject(fixture).get("keys")).get(0);
            Map<?, ?> member = (Map<?, ?>) key.get("member");

            Credentials credentials = Keyring.at(save(fixture)).asMember().latest();

            assertThat(credentials.file().keyInUse().hosts()).containsExactly("test.invalid");
            assertThat(credentials.roleOf((String) member.get("operatorToken"))).contains(Role.OPERATOR);
            assertThat(credentials.roleOf((String) member.get("viewerToken"))).contains(Role.VIEWER);
            assertThat(credentials.roleOf((String) key.get("callerToken"))).contains(Role.CALLER);
            assertThat(credentials.file().keyInUse().member().zooKeeperSecret())
                    .isEqualTo(member.get("zooKeeperSecret"));
            assertThat(Audience.values())
                    .allSatisfy(audience ->
                            assertThat(credentials.context(audience)).isNotNull());
        }
    }

    @Test
    void aLaterFormatIsRefusedByNameAndLeftAsItIs() throws Exception {
        String later = fixtures().get(0).replace("\"format\": 1", "\"format\": 99");
        Path file = save(later);

        assertThatThrownBy(() -> Keyring.at(file).latest()).hasMessageContainingAll(file.toString(), "format 99");

        assertThat(file).hasContent(later);
    }

    private static List<String> fixtures() throws Exception {
        return Fixtures.texts(
                "key",
                "test-only-key.json",
                () -> KeyFile.of(KeyMaker.make(List.of("test.invalid")))
                        .toJson()
                        .replaceFirst("\\{", "{\n  " + WARNING));
    }

    private Path save(String content) throws Exception {
        Path file = Files.createTempDirectory(folder, "key").resolve("cluster.key");
        Draft.replace(file, content);
        return file;
    }
}
