package io.gale.examples.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds docs/testing.md to the files of this module, which the build compiles and runs. */
class TestingManualTest {
    @Test
    void thePagePrintsTheDependencyAndTheTestAsTheyAre() throws IOException {
        assertThat(Path.of("pom.xml")).content().containsIgnoringWhitespaces(block("xml"));
        assertThat(Path.of("src/test/java/io/gale/examples/testing/TallyTopologyTest.java"))
                .content()
                .containsIgnoringWhitespaces(block("java"));
    }

    private static String block(String language) throws IOException {
        return Pattern.compile("(?ms)^```" + language + "\\R(.*?)^```")
                .matcher(Files.readString(Path.of("../../docs/testing.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
