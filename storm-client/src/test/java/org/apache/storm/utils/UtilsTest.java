package org.apache.storm.utils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UtilsTest {
    record Payload(int number) implements Serializable {}

    @Test
    void objectsAreDeserializedWithTheContextClassLoader() throws IOException {
        byte[] bytes = Utils.javaSerialize(new Payload(7));
        URL testClasses = Payload.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader users = new URLClassLoader(new URL[] {testClasses}, null)) {
            Thread.currentThread().setContextClassLoader(users);

            assertThat(Utils.javaDeserialize(bytes, Object.class).getClass().getClassLoader())
                    .isSameAs(users);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void anInterruptedSleepThrowsAndLeavesTheInterruptSet() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> Utils.sleep(60_000))
                .matches(thrown -> Utils.exceptionCauseIsInstanceOf(InterruptedException.class, thrown));
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aCycleOfCausesIsSearchedOnce() {
        Exception first = new Exception();
        first.initCause(new Exception(first));

        assertThat(Utils.exceptionCauseIsInstanceOf(IOException.class, first)).isFalse();
    }

    @Test
    void aConfigFileIsFoundByPathAndMayBeOptional(@TempDir Path folder) throws IOException {
        String file = folder.resolve("mine.yaml").toString();
        assertThat(Utils.findAndReadConfigFile(file, false)).isEmpty();
        assertThatThrownBy(() -> Utils.findAndReadConfigFile(file)).hasMessageContaining(file);

        Files.writeString(Path.of(file), "a: 1");
        assertThat(Utils.findAndReadConfigFile(file)).isEqualTo(Map.of("a", 1));
    }

    @Test
    void objectReaderConvertsWhatStormsDoes() {
        assertThat(ObjectReader.getInt("7")).isEqualTo(7);
        assertThat(ObjectReader.getInt(7L)).isEqualTo(7);
        assertThat(ObjectReader.getInt(null, null)).isNull();
        assertThat(ObjectReader.getLong(1.5)).isEqualTo(1);
        assertThat(ObjectReader.getDouble(null, null)).isNull();
        assertThat(ObjectReader.getStrings(Arrays.asList("a", null, 1))).containsExactly("a", "1");
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectReader.getInt(5_000_000_000L));
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectReader.getInt(2.0));
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectReader.getBoolean("true", false));
    }
}
