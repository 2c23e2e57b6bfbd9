package io.gale.multilang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.apache.storm.multilang.NoOutputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageReaderTest {
    private static final String SYNC = "{\"command\": \"sync\"}\nend\n";

    private final List<String> strays = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hello\n",
                "no line end",
                "{'a': 'dict'}\n",
                "{\"some\": \"json\"}\n",
                "{\"command\": \"printed to debug\"}\n",
                "an open { and a \" quote\nand more\n",
                "end\n",
                "crème\r\n"
            })
    void aStrayPrintIsHandedOverAndSkipped(String stray) throws Exception {
        MessageReader reader = reader(stray + SYNC + SYNC);

        assertThat(reader.next("command")).isEqualTo(Map.of("command", "sync"));
        assertThat(reader.next("command")).isEqualTo(Map.of("command", "sync"));
        assertThat(strays).isEqualTo(stray.lines().toList());
    }

    @Test
    void aPrintMayHoldVeryManyObjects() throws Exception {
        String print = "[" + "{\"row\": 1}, ".repeat(200_000) + "]";

        assertThat(reader(print + "\n" + SYNC).next("command")).isEqualTo(Map.of("command", "sync"));
        assertThat(strays).containsExactly(print);
    }

    @Test
    void aMessageMaySpanLinesThatEndInCrLf() throws Exception {
        MessageReader reader = reader("\r\n{\r\n \"command\": \"log\",\r\n\r\n \"msg\": {\"end\": 1}\r\n}\r\nend\r\n");

        assertThat(reader.next("command")).isEqualTo(Map.of("command", "log", "msg", Map.of("end", 1)));
        assertThat(strays).isEmpty();
    }

    @Test
    void anotherThreadMayPrintBetweenAMessageAndItsEnd() throws Exception {
        assertThat(reader("{\"pid\": 7}\nloaded\nend\n").next("pid")).isEqualTo(Map.of("pid", 7));
        assertThat(strays).containsExactly("loaded");
    }

    @Test
    void aBrokenMessageIsNotTakenForAPrint() {
        assertThatThrownBy(() -> reader("{\"command\": \"emit\", \"tuple\": [1}\nend\n" + SYNC)
                        .next("command"))
                .isInstanceOf(IOException.class)
                .hasMessage("this is not JSON: {\"command\": \"emit\", \"tuple\": [1}");
    }

    @Test
    void theLastWordsOfAChildThatEndsAreHandedOver() {
        assertThatThrownBy(() -> reader("{ oh\nno").next("command")).isInstanceOf(NoOutputException.class);
        assertThat(strays).containsExactly("{ oh", "no");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "{\n"})
    void aMessageHasALimit(String filler) {
        MessageReader reader =
                new MessageReader(new ByteArrayInputStream(filler.repeat(500).getBytes(UTF_8)), strays::add, 100);

        assertThatThrownBy(() -> reader.next("command")).hasMessage("a message may have at most 100 characters");
    }

    @Property(tries = 500, seed = "8")
    void noPrintLosesOrChangesAMessage(
            @ForAll @Size(max = 6)
                    List<
                                    @StringLength(max = 12)
                                    @Chars({'{', '}', '[', '"', '\'', ':', ',', '\\', '#', 'a', ' ', '\n'}) String>
                            prints)
            throws Exception {
        StringBuilder output = new StringBuilder();
        for (String print : prints) {
            output.append(print).append(Json.write(Map.of("command", print))).append("\nend\n");
        }
        MessageReader reader = reader(output.toString());

        for (String print : prints) {
            assertThat(reader.next("command")).isEqualTo(Map.of("command", print));
        }
    }

    private MessageReader reader(String output) {
        return new MessageReader(new ByteArrayInputStream(output.getBytes(UTF_8)), strays::add);
    }
}
