package io.gale.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.text.Json;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private final Settings settings = new Settings(Json.parseObject("""
            {small: 5, big: 5000000000, half: 0.5, digits: "7", word: "w", ports: [1, 2], "topology.workers": null}
            """));

    @Test
    void numbersAreReadWhateverTheirType() {
        assertThat(settings.longValue("small")).isEqualTo(5);
        assertThat(settings.decimal("big")).isEqualTo(5e9);
        assertThat(settings.integer("digits")).isEqualTo(7);
        assertThat(settings.text("digits")).isEqualTo("7");
        assertThat(settings.integers("ports")).containsExactly(1, 2);
        assertThat(settings.texts("word")).containsExactly("w");
    }

    @Test
    void anUnsetKeyTakesTheCallersFallbackOrElseGalesDefault() {
        assertThat(settings.integer("topology.workers", 9)).isEqualTo(9);
        assertThat(settings.optionalInteger("topology.workers")).isEmpty();
        assertThat(settings.integer("topology.workers")).isEqualTo(1);
        assertThat(settings.flag("topology.enable.message.timeouts")).isTrue();
        assertThat(settings.texts("nimbus.seeds")).containsExactly("localhost");
        assertThat(settings.map("absent")).isEmpty();
    }

    @Test
    void nothingIsRoundedOrGuessed() {
        assertThatThrownBy(() -> settings.integer("big")).hasMessageContaining("big must be a whole number");
        assertThatThrownBy(() -> settings.longValue("half", 0)).hasMessageContaining("half must be a whole number");
        assertThatThrownBy(() -> settings.flag("word")).hasMessageContaining("word must be true or false");
        assertThatThrownBy(() -> settings.texts("ports")).hasMessageContaining("ports must be text");
        assertThatThrownBy(() -> settings.text("absent")).hasMessage("The setting absent must be set");
    }
}
