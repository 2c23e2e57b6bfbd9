package io.gale.ui.insight;

import static java.util.stream.Collectors.joining;

import io.gale.ui.view.ElementIds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.generated.ErrorInfo;

/**
 * The repeats of one error of one component: those whose traces differ only in the numbers and ids in their messages.
 *
 * @param repeats newest first
 */
public record ErrorGroup(String id, String component, List<ErrorInfo> repeats) {
    private static final Pattern WORD_WITH_DIGIT = Pattern.compile("\\b(?=[a-fA-F]*+\\d)\\p{XDigit}++\\b|\\d++");
    private static final Comparator<ErrorInfo> NEWEST_FIRST =
            Comparator.comparingInt(ErrorInfo::get_error_time_secs).reversed();

    /** Folds the errors of each component, and returns the group with the newest first. */
    public static List<ErrorGroup> fold(Map<String, List<ErrorInfo>> byComponent) {
        Map<String, ErrorGroup> groups = new LinkedHashMap<>();
        byComponent.forEach((component, errors) -> errors.stream()
                .sorted(NEWEST_FIRST)
                .forEach(error -> groups.computeIfAbsent(
                                ElementIds.of("error", component + "\n" + pattern(error.get_error())),
                                id -> new ErrorGroup(id, component, new ArrayList<>()))
                        .repeats
                        .add(error)));
        return groups.values().stream()
                .sorted(Comparator.comparing(ErrorGroup::latest, NEWEST_FIRST))
                .toList();
    }

    public ErrorInfo latest() {
        return repeats.get(0);
    }

    /** Returns the latest's root cause, which says more than the wrappers around it. */
    public String headline() {
        List<String> lines = latest().get_error().strip().lines().toList();
        String cause = "Caused by: ";
        return lines.stream()
                .filter(line -> line.startsWith(cause))
                .reduce((outer, inner) -> inner)
                .map(line -> line.substring(cause.length()))
                .orElse(lines.isEmpty() ? "(no text)" : lines.get(0));
    }

    /** Frames keep their numbers: another line of code is another error. */
    private static String pattern(String trace) {
        return trace.lines()
                .map(line -> line.startsWith("\tat ")
                        ? line
                        : WORD_WITH_DIGIT.matcher(line).replaceAll("#"))
                .collect(joining("\n"));
    }
}
