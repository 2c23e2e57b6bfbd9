package io.gale.ui.api;

import io.gale.ui.view.Address;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A JSON object being built, with the forms in which Storm writes its values. */
final class Row extends LinkedHashMap<String, @Nullable Object> {
    private static final long serialVersionUID = 1;

    Row with(String name, @Nullable Object value) {
        put(name, value);
        return this;
    }

    Row with(Row more) {
        putAll(more);
        return this;
    }

    Row withDecimal(String name, double value) {
        return with(name, decimal(value));
    }

    /** Adds an id, and beside it the form that goes into a path. */
    Row withId(String name, String id) {
        return with(name, id)
                .with("encoded" + Character.toUpperCase(name.charAt(0)) + name.substring(1), Address.encode(id));
    }

    Row withUptime(String name, long seconds) {
        return with(name, span(seconds)).with(name + "Seconds", seconds);
    }

    /** Storm gives latencies, capacities and percentages as text, with three decimals. */
    static String decimal(double value) {
        return String.format(Locale.ROOT, "%.3f", value);
    }

    /** Writes {@code 1d 0h 5m 30s}, from the first unit that is not zero. */
    static String span(long seconds) {
        Duration time = Duration.ofSeconds(seconds);
        String all = time.toDays() + "d " + time.toHoursPart() + "h " + time.toMinutesPart() + "m "
                + time.toSecondsPart() + "s";
        return all.replaceFirst("^(0[dhm] )+", "");
    }
}
