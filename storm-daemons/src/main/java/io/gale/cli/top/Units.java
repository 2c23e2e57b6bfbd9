package io.gale.cli.top;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;

/** Figures in a few characters: three significant digits and a unit. */
final class Units {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final BigDecimal THOUSAND = BigDecimal.valueOf(1000);

    private Units() {}

    static String number(double value) {
        // A rare failure must not read as none.
        return value > 0 && value < 0.01 ? "<0.01" : scaled(value, List.of("", "k", "M", "G"));
    }

    static String millis(double millis) {
        return scaled(millis * 1e6, List.of("ns", "us", "ms", "s"));
    }

    static String percent(double part) {
        return Math.round(part * 100) + "%";
    }

    static String duration(long seconds) {
        Duration time = Duration.ofSeconds(seconds);
        if (time.toDays() > 0) {
            return time.toDays() + "d " + time.toHoursPart() + "h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + "h " + time.toMinutesPart() + "m";
        }
        return (time.toMinutes() > 0 ? time.toMinutes() + "m " : "") + time.toSecondsPart() + "s";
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
