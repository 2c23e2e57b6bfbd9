package io.gale.examples.benchmark;

import io.gale.examples.benchmark.Outcome.Side;
import io.gale.examples.benchmark.measure.Figure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The latest outcome of each workload, side and tuning. */
final class Results {
    private static final String HEADER = "Gale benchmark results, format 1";

    /** A figure, and the tuning that gave it. */
    record Best(Figure figure, Tuning tuning) {}

    private final List<Outcome> outcomes = new ArrayList<>();

    static Results read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        if (lines.isEmpty() || !lines.get(0).replace("\uFEFF", "").equals(HEADER)) {
            throw new IOException(file + " does not start with '" + HEADER
                    + "'. It is another kind of file, or a newer Gale wrote it. Name another file.");
        }
        Results results = new Results();
        for (int i = 1; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isBlank()) {
                    results.add(Outcome.fromLine(lines.get(i)));
                }
            } catch (IllegalArgumentException e) {
                throw new IOException(
                        "Line " + (i + 1) + " of " + file + " is not a result: " + e.getMessage()
                                + ". Mend or remove it.",
                        e);
            }
        }
        return results;
    }

    void write(Path file) throws IOException {
        Files.write(
                file,
                Stream.concat(Stream.of(HEADER), outcomes.stream().map(Outcome::toLine))
                        .toList());
    }

    void add(Outcome outcome) {
        outcomes.removeIf(outcome::repeats);
        outcomes.add(outcome);
    }

    List<Outcome> failures() {
        return outcomes.stream().filter(Outcome::failed).toList();
    }

    /** A side's figures by their labels, each from the tuning that did best on it. */
    Map<String, Best> best(Side side, String workload) {
        Map<String, Best> best = new LinkedHashMap<>();
        for (Outcome outcome : outcomes) {
            if (outcome.side() == side && outcome.workload().equals(workload)) {
                for (Figure figure : outcome.figures()) {
                    best.merge(
                            figure.label(),
                            new Best(figure, outcome.tuning()),
                            (known, next) -> next.figure().timesBetterThan(known.figure()) > 1 ? next : known);
                }
            }
        }
        return best;
    }
}
