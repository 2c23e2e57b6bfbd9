package io.gale.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.config.Setting.Effect;
import io.gale.config.Setting.Scope;
import io.gale.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds docs/settings.md to the table in settings.txt. */
class SettingsManualTest {
    private static final Path PAGE = Path.of("..", "docs", "settings.md");
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^`]+)`( †)? \\| ([^|]+) \\|");
    private static final Pattern KEY = Pattern.compile("`([a-z]+(?:\\.[\\w-]+)+)`");

    @Test
    void everySettingThatGaleActsOnHasARowWithItsDefaultAndScope() throws IOException {
        List<String> expected = Setting.all().stream()
                .filter(setting -> setting.effect() == Effect.USED)
                .map(SettingsManualTest::startOfRow)
                .toList();

        assertThat(ROW.matcher(Files.readString(PAGE)).results().map(row -> row.group()))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void everyRefusedSettingIsListed() throws IOException {
        String page = Files.readString(PAGE);
        List<String> expected = Setting.all().stream()
                .filter(setting -> setting.effect() == Effect.REFUSED)
                .map(Setting::key)
                .toList();

        assertThat(KEY.matcher(page.substring(page.indexOf("### Refused")))
                        .results()
                        .map(key -> key.group(1)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static String startOfRow(Setting setting) {
        Object value = setting.defaultValue();
        String shown = value == null || value.equals("")
                ? "unset"
                : "`" + (value instanceof String text ? text : Json.write(value)) + "`";
        return "| `" + setting.key() + "`" + (setting.scope() == Scope.GLOBAL ? "" : " †") + " | " + shown + " |";
    }
}
