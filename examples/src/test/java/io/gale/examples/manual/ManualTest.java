package io.gale.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.examples.harness.Manual;
import io.gale.examples.harness.Manual.Page;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds every page of the manual to the product. Each problem begins with its page and line. */
class ManualTest {
    private interface Check {
        List<String> problems(Page page) throws IOException;
    }

    private static final Page WRONG = new Page(TestCluster.HOME.resolve("docs/wrong.md"), """
            # A `wrong` page

            ```java
            new Config().setNumWorkers(2);
            new Config().setWorkers(2);
            ```

            ```sh
            bin/storm kill NAME [-w SECONDS] && storm list | grep storm
            sudo -u storm /opt/gale/bin/storm kill words \\
              --wiat 3
            storm jar app.jar io.gale.examples.Missing
            storm kill
            ```

            Run `storm kill`, not `storm stop`. See [this](#a-wrong-page), [state](state.md#redis),
            [no section](state.md#nothing) and [no page](nothing.md).
            """);

    @Test
    void javaCompilesOrIsQuotedFromAnExample() throws IOException {
        try (JavaBlocks java = new JavaBlocks()) {
            assertThat(problems(java::problems))
                    .as("Mend each block. If it only uses what its page leaves out, declare that in "
                            + JavaBlocks.GIVENS)
                    .isEmpty();
            assertThat(java.problems(WRONG))
                    .singleElement()
                    .asString()
                    .startsWith("docs/wrong.md:5: ")
                    .contains("setWorkers");
        }
    }

    @Test
    void commandsParse() throws IOException {
        assertThat(problems(Commands::problems))
                .as("Write a placeholder in capitals")
                .isEmpty();
        assertThat(places(Commands.problems(WRONG)))
                .containsExactly("docs/wrong.md:10", "docs/wrong.md:12", "docs/wrong.md:13", "docs/wrong.md:16");
    }

    @Test
    void linksLeadToFilesAndHeadings() throws IOException {
        assertThat(problems(Links::problems)).isEmpty();
        assertThat(Links.problems(Page.read(TestCluster.HOME.resolve("CHANGELOG.md"))))
                .isEmpty();
        assertThat(places(Links.problems(WRONG))).containsExactly("docs/wrong.md:17", "docs/wrong.md:17");
    }

    private static List<String> problems(Check check) throws IOException {
        List<String> problems = new ArrayList<>();
        for (Page page : Manual.pages()) {
            check.problems(page).forEach(problem -> problems.add("\n" + problem));
        }
        return problems;
    }

    private static List<String> places(List<String> problems) {
        return problems.stream()
                .map(problem -> problem.substring(0, problem.indexOf(": ")))
                .toList();
    }
}
