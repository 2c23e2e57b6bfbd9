package io.gale.ui.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Figures as pages show them: three significant digits and a unit. */
public final class Units {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final BigDecimal THOUSAND = BigDecimal.valueOf(1000);

    private Units() {}

    public static String number(double value) {
        // A rare failure must not read as none.
        return value > 0 && value < 0.01 ? "<0.01" : scaled(value, List.of("", "k", "M", "G", "T"));
    }

    public static String rate(double perSecond) {
        return number(perSecond) + "/s";
    }

    public static String exact(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Returns a count with its noun, as in "1 worker" and "2 workers". */
    public static String count(long count, String noun) {
        return exact(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String millis(double millis) {
        return millis <= 0 ? "–" : scaled(millis * 1e6, List.of(" ns", " µs", " ms", " s"));
    }

    public static String bytes(long bytes) {
        return scaled((double) bytes, List.of(" B", " kB", " MB", " GB"));
    }

    public static String percent(double share) {
        return Math.round(share * 100) + "%";
    }

    public static String duration(long seconds) {
        Duration time = Duration.ofSeconds(Math.max(0, seconds));
        if (time.toDays() > 0) {
            return time.toDays() + " d " + time.toHoursPart() + " h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        }
        return time.toMinutes() > 0 ? time.toMinutes() + " min" : time.toSeconds() + " s";
    }

    public static String ago(long thenMillis, long nowMillis) {
        return duration((nowMillis - thenMillis) / 1000) + " ago";
    }

    private static String scaled(double value, List<String> units) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS);
        int unit = 0;
        for (; rounded.compareTo(THOUSAND) >= 0 && unit < units.size() - 1; unit++) {
            rounded = rounded.movePointLeft(3);
        }
        return rounded.stripTrailingZeros().toPlainString() + units.get(unit);
    }
}
