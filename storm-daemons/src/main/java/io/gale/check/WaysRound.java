package io.gale.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** What to use in place of each thing that Gale lacks, from the resource {@code ways-round.txt}. */
final class WaysRound {
    private record Row(Pattern start, String advice) {}

    private static final List<Row> ROWS = read();

    private WaysRound() {}

    /** Takes a class or member as it is shown. Returns a sentence, or nothing. */
    static String of(String subject) {
        String name = subject.replaceFirst("^org\\.apache\\.storm\\.", ".");
        return ROWS.stream()
                .filter(row -> row.start().matcher(name).lookingAt())
                .map(Row::advice)
                .findFirst()
                .orElse("");
    }

    private static List<Row> read() {
        try (InputStream in = Objects.requireNonNull(WaysRound.class.getResourceAsStream("ways-round.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" +", 2))
                    .map(cells -> new Row(Pattern.compile(cells[0].replace(".", "\\.")), cells[1]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
