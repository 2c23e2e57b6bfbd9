package io.gale.examples.benchmark;

import io.gale.examples.benchmark.measure.Figure;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * What one run of a workload gave.
 *
 * @param failure why it has no figures, or empty
 */
record Outcome(Side side, String workload, Tuning tuning, String failure, List<Figure> figures) {
    /** The engines that are compared. */
    enum Side {
        GALE("Gale"),
        STORM("Storm");

        final String label;

        Side(String label) {
            this.label = label;
        }
    }

    private static final int FIELDS = 4;
    private static final int FIELDS_OF_A_FIGURE = 4;

    boolean failed() {
        return !failure.isEmpty();
    }

    boolean repeats(Outcome other) {
        return side == other.side && workload.equals(other.workload) && tuning == other.tuning;
    }

    /** The fields, then those of each figure, with tabs between them. */
    String toLine() {
        StringJoiner line = new StringJoiner("\t");
        line.add(side.name()).add(workload).add(tuning.name()).add(failure.replaceAll("\\s+", " "));
        for (Figure figure : figures) {
            line.add(figure.name())
                    .add(Long.toString(figure.load()))
                    .add(figure.better().name())
                    .add(Double.toString(figure.value()));
        }
        return line.toString();
    }

    static Outcome fromLine(String line) {
        String[] fields = line.split("\t", -1);
        if (fields.length < FIELDS || (fields.length - FIELDS) % FIELDS_OF_A_FIGURE != 0) {
            throw new IllegalArgumentException("it has " + fields.length + " fields");
        }
        List<Figure> figures = new ArrayList<>();
        for (int i = FIELDS; i < fields.length; i += FIELDS_OF_A_FIGURE) {
            figures.add(new Figure(
                    fields[i],
                    Long.parseLong(fields[i + 1]),
                    Figure.Better.valueOf(fields[i + 2]),
                    Double.parseDouble(fields[i + 3])));
        }
        return new Outcome(Side.valueOf(fields[0]), fields[1], Tuning.valueOf(fields[2]), fields[3], figures);
    }
}
