package io.gale.ui.insight;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A thread dump, with the threads that are at the same place put together.
 *
 * @param groups executors first, and among them the small groups, since the odd one out is what is looked for
 * @param deadlocks the JVM's own report, or empty
 */
public record ThreadGroups(List<Group> groups, String deadlocks) {
    private static final Pattern THREAD =
            Pattern.compile("\"(.*)\" #\\d+ .*\\R\\s+java\\.lang\\.Thread\\.State: (\\w+).*\\R((?s:.+))");
    private static final Pattern LOCK_ADDRESS = Pattern.compile("<0x\\p{XDigit}+>");
    private static final String DEADLOCK = "Found one Java-level deadlock:";

    /** Threads with one state and one stack. The locks in the stack are those of the first. */
    public record Group(List<String> names, String state, String stack) {
        public boolean hasExecutors() {
            return names.get(0).contains("-executor[");
        }

        /** Returns the innermost frame that is not the JDK's or a helper such as sleep, or else the innermost. */
        public String place() {
            List<String> frames = stack.lines()
                    .filter(line -> line.startsWith("at "))
                    .map(line -> line.substring("at ".length()))
                    .toList();
            return frames.stream()
                    .filter(frame -> !frame.matches("(java|jdk|sun|org\\.apache\\.storm\\.utils)\\..*"))
                    .findFirst()
                    .orElse(frames.isEmpty() ? "" : frames.get(0));
        }
    }

    /** Reads what jstack prints. The JVM's own threads have no stack, and are left out. */
    public static ThreadGroups of(String dump) {
        int deadlock = dump.indexOf(DEADLOCK);
        Map<String, Group> groups = new LinkedHashMap<>();
        for (String paragraph : (deadlock < 0 ? dump : dump.substring(0, deadlock)).split("\\R\\R", -1)) {
            Matcher thread = THREAD.matcher(paragraph.strip());
            if (thread.matches() && thread.group(3).contains("\tat ")) {
                String state = thread.group(2);
                String stack = thread.group(3).lines().map(String::strip).collect(joining("\n"));
                groups.computeIfAbsent(
                                state + LOCK_ADDRESS.matcher(stack).replaceAll(""),
                                unused -> new Group(new ArrayList<>(), state, stack))
                        .names
                        .add(thread.group(1));
            }
        }
        return new ThreadGroups(
                groups.values().stream()
                        .sorted(Comparator.comparing((Group group) -> !group.hasExecutors())
                                .thenComparingInt(group -> group.names.size()))
                        .toList(),
                deadlock < 0 ? "" : dump.substring(deadlock).strip());
    }

    public int threads() {
        return groups.stream().mapToInt(group -> group.names.size()).sum();
    }
}
