package io.gale.ui.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ErrorInfo;
import org.junit.jupiter.api.Test;

class FoldingTest {
    @Test
    void errorsFoldAcrossNumbersAndIdsButNotAcrossLinesOfCodeOrComponents() {
        List<ErrorGroup> groups = ErrorGroup.fold(Map.of(
                "a",
                List.of(error("order 17 of 9f3c", 10, 1), error("order 4 of a0b1", 10, 4), error("order 4", 11, 2)),
                "b",
                List.of(error("order 17 of 9f3c", 10, 3))));

        assertThat(groups)
                .extracting(ErrorGroup::component, group -> group.repeats().size(), ErrorGroup::headline)
                .containsExactly(
                        tuple("a", 2, "Bad: order 4 of a0b1"),
                        tuple("b", 1, "Bad: order 17 of 9f3c"),
                        tuple("a", 1, "Bad: order 4"));
    }

    @Test
    void threadsFoldByStackWithTheOddExecutorFirst() {
        String dump = "1:\nFull thread dump\n\n"
                + thread("main", "Main.wait", 1)
                + thread("a-executor[1-1]", "Inbox.take", 2)
                + thread("a-executor[2-2]", "Inbox.take", 3)
                + thread("a-executor[3-3]", "Sink.write", 4)
                + "\"VM Thread\" os_prio=0 runnable\n\n"
                + "Found one Java-level deadlock:\n===\n";

        ThreadGroups threads = ThreadGroups.of(dump);

        assertThat(threads.groups())
                .extracting(ThreadGroups.Group::place, group -> group.names().size())
                .containsExactly(tuple("Sink.write", 1), tuple("Inbox.take", 2), tuple("Main.wait", 1));
        assertThat(threads.deadlocks()).startsWith("Found one");
    }

    private static ErrorInfo error(String message, int line, int atSecs) {
        return new ErrorInfo("Wrapper\n\tat A.b(A.java:" + line + ")\nCaused by: Bad: " + message, atSecs);
    }

    private static String thread(String name, String frame, int number) {
        return """
                "%s" #%d daemon prio=5 waiting on condition
                   java.lang.Thread.State: WAITING (parking)
                \tat jdk.internal.misc.Unsafe.park(Native Method)
                \t- parking to wait for  <0x000%d> (a Lock)
                \tat %s

                """.formatted(name, number, number, frame);
    }
}
