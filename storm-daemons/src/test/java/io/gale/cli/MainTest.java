package io.gale.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cli.base.Output;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the command line does before it needs a cluster. */
class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    static Set<String> commands() {
        return Catalogue.fullParser(Output.standard()).getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpWithAnExample(String command) {
        assertThat(storm("help", "--", command)).isZero();
        assertThat(out.toString()).contains("Usage: storm ").containsPattern("Examples:\n.*storm ");
    }

    @Test
    void withoutArgumentsItListsTheCommandsAndFails() {
        assertThat(storm()).isEqualTo(1);
        assertThat(err.toString()).contains("  rebalance ", "  demo ").doesNotContain("childopts");
    }

    @Test
    void completionKnowsCommandsAndFlags() {
        assertThat(storm("completion")).isZero();
        assertThat(out.toString()).contains("set_log_level", "--local-ttl", "complete -F");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rebalanse                          | Did you mean 'rebalance'?
            pacemaker                          | Gale lacks Storm's command 'pacemaker'
            blobstore create ../up             | not a valid blob key
            blobstore create -a everyone k     | not an access rule
            blobstore replication k            | --read
            jar --artifacts=a:b:1 -- a.jar A   | Gale lacks Storm's flag --artifacts
            kill                               | NAME
            kill orders -w soon                | 'soon'
            kill orders -w -1                  | -w must be 0 or more
            list --config /no/such.yaml        | /no/such.yaml
            rebalance orders -n 0              | -n must be 1 or more
            rebalance orders -e parse=0        | -e parse must be 1 or more
            rebalance orders -e parse          | -e takes COMPONENT=COUNT
            rebalance orders -e parse=many     | -e takes COMPONENT=COUNT
            rebalance orders -e a=b=0          | -e a=b must be 1 or more
            rebalance orders -t [1]            | -t takes a JSON object
            rebalance orders -r {parse:1}      | numbers for parse
            set_log_level orders               | Give -l
            set_log_level orders -l ROOT=LOUD  | TRACE, DEBUG
            monitor orders -i 0                | -i must be 1 or more
            drpc-client reach                  | pairs of FUNCTION ARGUMENT
            """)
    void refusesBadArgumentsInPlainWords(String typed, String expected) {
        assertThat(storm(typed.split(" ", -1))).isNotZero();
        assertThat(err.toString()).contains(expected).doesNotContain("Exception");
        assertThat(err.toString().lines()).hasSizeBetween(1, 2);
        assertThat(out.toString()).isEmpty();
    }

    private int storm(String... args) {
        return Main.run(new Output(new PrintWriter(out), new PrintWriter(err)), args);
    }
}
