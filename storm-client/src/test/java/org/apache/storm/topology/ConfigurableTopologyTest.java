package org.apache.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurableTopologyTest {
    @Test
    void laterFilesWinAndOtherArgumentsPassThrough(@TempDir Path folder) throws IOException {
        Path plain = Files.writeString(folder.resolve("plain.yaml"), "a: 1\nb: 1\n");
        Path nested = Files.writeString(folder.resolve("nested.yaml"), "config:\n  b: 2\n");
        Program program = new Program(0);

        ConfigurableTopology.start(
                program, new String[] {"x", "-conf", plain.toString(), "-conf", nested.toString(), "y"});

        assertThat(program.getConf()).isEqualTo(Map.of("a", 1, "b", 2));
        assertThat(program.arguments).containsExactly("x", "y");
    }

    @Test
    void aMissingFileOrAFailedRunFailsTheProgram() {
        assertThatThrownBy(() -> ConfigurableTopology.start(new Program(0), new String[] {"-conf", "absent.yaml"}))
                .hasMessageContaining("absent.yaml");
        assertThatThrownBy(() -> ConfigurableTopology.start(new Program(-1), new String[0]))
                .hasMessageContaining("status -1");
    }

    private static final class Program extends ConfigurableTopology {
        final List<String> arguments = new ArrayList<>();
        private final int status;

        Program(int status) {
            this.status = status;
        }

        @Override
        protected int run(String[] args) {
            arguments.addAll(List.of(args));
            return status;
        }
    }
}
