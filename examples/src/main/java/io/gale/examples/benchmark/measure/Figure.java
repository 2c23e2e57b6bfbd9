package io.gale.examples.benchmark.measure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/**
 * A measured value.
 *
 * @param load the tuples a second that were offered, or 0 if there was no fixed rate
 */
public record Figure(String name, long load, Better better, double value) {
    /** Which way a figure is better. */
    public enum Better {
        HIGHER,
        LOWER,
        NEITHER
    }

    static Figure rate(String name, double value) {
        return new Figure(name, 0, Better.HIGHER, value);
    }

    static Figure cost(String name, double value) {
        return new Figure(name, 0, Better.LOWER, value);
    }

    public String label() {
        return load == 0 ? name : name + " at " + format((double) load) + "/s";
    }

    /** How many times better this is than the other. */
    public double timesBetterThan(Figure other) {
        return better == Better.HIGHER ? value / other.value : other.value / value;
    }

    /** Three significant digits, which is more than one run can be trusted for. */
    public static String format(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }
}
