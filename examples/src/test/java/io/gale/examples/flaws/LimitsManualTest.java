package io.gale.examples.flaws;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.config.Settings;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.storm.thrift.TConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first figure in each row of docs/limits.md is the one in the code. */
class LimitsManualTest {
    private static final Pattern FIGURE = Pattern.compile("([\\d,]*\\d)(?: (Ki|Mi|Gi|s\\b))?");
    private static final Map<String, Long> UNITS = Map.of("Ki", 1L << 10, "Mi", 1L << 20, "Gi", 1L << 30, "s", 1000L);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            A topology's name           | topology.TopologyNames           | MAX_BYTES
            Tasks of                    | topology.TaskLayout              | MAX_TASKS
            Executors of                | topology.TaskLayout              | MAX_TASKS
            Workers of                  | topology.TaskLayout              | MAX_TASKS
            A serialized topology       | client.Endpoints                 | MAX_CALL_BYTES
            Loggers                     | nimbus.Commands                  | MAX_LOGGERS
            A tuple                     | engine.flow.Frame                | MAX_TUPLE_BYTES
            Nesting in a value          | serialization.ValueKryo          | MAX_DEPTH
            Nesting in Trident          | trident.json.StoredJson          | MAX_DEPTH
            A message from a multilang  | multilang.MessageReader          | LONGEST_MESSAGE
            Nesting in a multilang      | multilang.ChildJson              | MAX_DEPTH
            One jar                     | nimbus.Inbox                     | MAX_BYTES
            A blob's key                | blob.BlobKeys                    | MAX_BYTES
            Uploads                     | nimbus.Inbox                     | MAX_UPLOADS
            Downloads                   | nimbus.Downloads                 | MAX_DOWNLOADS
            What an archive             | supervisor.UnpackQuota           | MAX_BYTES
            Entries in either           | supervisor.UnpackQuota           | MAX_ENTRIES
            An archive entry            | supervisor.Archives              | MAX_HEADER_BYTES
            A YAML file                 | config.SettingsYaml              | MAX_CHARACTERS
            Nesting in YAML             | config.SettingsYaml              | MAX_DEPTH
            Aliases                     | config.SettingsYaml              | MAX_ALIASES
            A class that                | check.Bundle                     | MAX_ENTRY_BYTES
            All the classes             | check.Bundle                     | MAX_BYTES
            Nesting in JSON             | text.Json                        | MAX_DEPTH
            The exponent                | text.Json                        | MAX_SCALE
            Connections to Nimbus       | nimbus.ThriftServer              | MAX_CONNECTIONS
            TLS handshakes              | nimbus.ThriftServer              | MAX_HANDSHAKES
            Logins                      | ui.access.Sessions               | MAX_COUNT
            A key file                  | security.KeyFile                 | MAX_BYTES
            Silence                     | nimbus.Conversation              | MID_CALL_MILLIS
            Elements of                 | nimbus.Conversation              | MAX_ELEMENTS
            A reply from Nimbus         | client.Endpoints                 | MAX_REPLY_BYTES
            The first message           | engine.net.Protocol              | MAX_HELLO_BYTES
            A frame between             | engine.net.Protocol              | MAX_MESSAGE_BYTES
            A message between           | worker.Wire                      | MAX_FRAME_BYTES
            A request's body            | ui.http.Guards                   | MAX_BODY_BYTES
            The login form              | ui.pages.LoginRoutes             | MAX_FORM_BYTES
            Logins at                   | ui.access.Sessions               | MAX_COUNT
            A function's name           | drpc.Limits                      | FUNCTION_CHARS
            A result                    | drpc.Limits                      | TEXT_BYTES
            Waiting calls on one        | drpc.server.CallerConnection     | MAX_PIPELINED
            A Thrift frame              | drpc.server.FrameDecoder         | ABSURD_BYTES
            An HTTP request             | drpc.server.HttpCallerConnection | MAX_HEAD_BYTES
            One error                   | cluster.ErrorReport              | MAX_CHARS
            One read                    | cluster.LogRequest               | MAX_BYTES
            The text of a search        | nimbus.LogDesk                   | MAX_TEXT_CHARS
            One stretch                 | supervisor.LogSearch             | MAX_MATCHES
            One thread dump             | supervisor.ThreadDumps           | MAX_BYTES
            Series                      | telemetry.Sample                 | MAX_SERIES
            One worker's statistics     | stats.WorkerStatistics           | MAX_REPORT_BYTES
            """)
    void aFixedLimit(String row, String type, String constant) throws Exception {
        Field field = Class.forName("io.gale." + type).getDeclaredField(constant);
        field.setAccessible(true);

        assertThat(figureOf(row)).isEqualTo(field.getLong(null));
    }

    @Test
    void theDefaultsOfSettingsAndOfThrift() throws IOException {
        Settings defaults = new Settings(Map.of());

        assertThat(figureOf("One task's default state")).isEqualTo((long) defaults.integer("gale.state.max.mb") << 20);
        assertThat(figureOf("An argument")).isEqualTo(defaults.integer("drpc.max_buffer_size"));
        assertThat(figureOf("Waiting calls |")).isEqualTo(defaults.integer("gale.drpc.max.waiting.requests"));
        assertThat(figureOf("Nesting in Thrift")).isEqualTo(TConfiguration.DEFAULT_RECURSION_DEPTH);
    }

    private static long figureOf(String rowStart) throws IOException {
        List<String> rows = Files.readAllLines(TestCluster.HOME.resolve("docs/limits.md")).stream()
                .filter(line -> line.startsWith("| " + rowStart))
                .toList();
        assertThat(rows).as(rowStart).hasSize(1);
        MatchResult figure = FIGURE.matcher(rows.get(0).split("\\|", -1)[2])
                .results()
                .findFirst()
                .orElseThrow();
        return Long.parseLong(figure.group(1).replace(",", ""))
                * (figure.group(2) == null ? 1 : UNITS.get(figure.group(2)));
    }
}
