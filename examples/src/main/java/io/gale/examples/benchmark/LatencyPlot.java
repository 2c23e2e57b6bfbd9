package io.gale.examples.benchmark;

import io.gale.examples.benchmark.Outcome.Side;
import io.gale.examples.benchmark.Results.Best;
import io.gale.examples.benchmark.measure.Figure;
import io.gale.examples.benchmark.measure.Latency;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Latency against load as an SVG image, with logarithmic axes. */
final class LatencyPlot {
    private static final String START = """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 420" font-family="system-ui, sans-serif" font-size="13" fill="#333">
            <title>Latency against load</title>
            <rect width="760" height="420" rx="8" fill="#fff"/>
            <text x="20" y="26">Milliseconds from due time to ack</text>
            <text x="390" y="406" text-anchor="middle">Tuples a second</text>
            """;

    /** Spreads the powers of ten from {@code low} to {@code high} between two coordinates. */
    private record Axis(int low, int high, int from, int to) {
        static Axis around(List<Figure> figures, ToDoubleFunction<Figure> value, int from, int to) {
            DoubleSummaryStatistics powers =
                    figures.stream().mapToDouble(value).map(Math::log10).summaryStatistics();
            int low = (int) Math.floor(powers.getMin());
            return new Axis(low, Math.max(low + 1, (int) Math.ceil(powers.getMax())), from, to);
        }

        long at(double value) {
            return Math.round(from + (Math.log10(value) - low) / (high - low) * (to - from));
        }
    }

    private final StringBuilder svg = new StringBuilder(START);
    private final Axis load;
    private final Axis millis;
    private int legendY = 62;

    private LatencyPlot(List<Figure> figures) {
        load = Axis.around(figures, figure -> (double) figure.load(), 70, 710);
        millis = Axis.around(figures, Figure::value, 360, 44);
    }

    static String of(Results results) {
        List<Figure> all =
                Stream.of(Side.values()).flatMap(side -> figures(results, side)).toList();
        if (all.isEmpty()) {
            throw new IllegalArgumentException("There is nothing to plot. Run the workload 'latency'.");
        }
        LatencyPlot plot = new LatencyPlot(all);
        plot.grid();
        for (Side side : List.of(Side.STORM, Side.GALE)) {
            for (String name : List.of(Latency.TAIL, Latency.MEDIAN)) {
                plot.line(
                        side,
                        name,
                        figures(results, side)
                                .filter(figure -> figure.name().equals(name))
                                .toList());
            }
        }
        return plot.svg + "</svg>\n";
    }

    private static Stream<Figure> figures(Results results, Side side) {
        return results.best(side, "latency").values().stream()
                .map(Best::figure)
                .sorted(Comparator.comparingLong(Figure::load));
    }

    private void grid() {
        for (int power = load.low(); power <= load.high(); power++) {
            long x = load.at(Math.pow(10, power));
            add("<path d='M%s 44V360' stroke='#e2e2e2'/>".formatted(x));
            add("<text x='%s' y='380' text-anchor='middle'>%s</text>".formatted(x, tick(power)));
        }
        for (int power = millis.low(); power <= millis.high(); power++) {
            long y = millis.at(Math.pow(10, power));
            add("<path d='M70 %sH710' stroke='#e2e2e2'/>".formatted(y));
            add("<text x='62' y='%s' text-anchor='end'>%s</text>".formatted(y + 4, tick(power)));
        }
    }

    private static String tick(int power) {
        return String.format(Locale.ROOT, "%,." + Math.max(0, -power) + "f", Math.pow(10, power));
    }

    private void line(Side side, String name, List<Figure> points) {
        if (points.isEmpty()) {
            return;
        }
        String colour = side == Side.GALE ? "#0b6fc2" : "#c9560c";
        String stroke = "fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'"
                .formatted(colour, name.equals(Latency.TAIL) ? "6 4" : "none");
        String path = points.stream()
                .map(point -> x(point) + "," + millis.at(point.value()))
                .collect(Collectors.joining(" "));
        add("<polyline points='%s' %s/>".formatted(path, stroke));
        points.forEach(point -> add(
                "<circle cx='%s' cy='%s' r='3.5' fill='%s'/>".formatted(x(point), millis.at(point.value()), colour)));
        add("<path d='M84 %sh28' %s/>".formatted(legendY - 4, stroke));
        add("<text x='120' y='%s'>%s: %s</text>"
                .formatted(legendY, side.label, name.replace(", ms", "").toLowerCase(Locale.ROOT)));
        legendY += 18;
    }

    private long x(Figure point) {
        return load.at((double) point.load());
    }

    private void add(String element) {
        svg.append(element).append('\n');
    }
}
