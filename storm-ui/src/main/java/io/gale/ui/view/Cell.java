package io.gale.ui.view;

import io.gale.generated.Count;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One value in a {@link Table}.
 *
 * @param order what it is sorted by, before its text
 * @param bar how full a bar beside it is, from 0 to 1
 * @param exact the value in full, shown on hovering
 */
public record Cell(
        String text,
        double order,
        @Nullable Address link,
        @Nullable Tone tone,
        @Nullable Double bar,
        @Nullable String exact) {

    /** A figure that does not apply, or has not been measured. */
    public static final Cell NONE = of("–", -1);

    static final Comparator<Cell> ORDER =
            Comparator.comparingDouble(Cell::order).thenComparing(Cell::text, String.CASE_INSENSITIVE_ORDER);

    public static Cell of(String text) {
        return of(text, 0);
    }

    public static Cell of(String text, double order) {
        return new Cell(text, order, null, null, null, null);
    }

    public static Cell of(long number) {
        return of(Units.exact(number), (double) number);
    }

    /** Returns the rate for the present, and the total for a longer span. */
    public static Cell of(Count count, Span span) {
        double value = span == Span.NOW ? count.get_per_second() : (double) count.get_total();
        String exact = Units.count(count.get_total(), "tuple") + ", " + Units.rate(count.get_per_second());
        return new Cell(Units.number(value), value, null, null, null, exact);
    }

    public static Cell millis(double millis) {
        return of(Units.millis(millis), millis);
    }

    public static Cell duration(long seconds) {
        return of(Units.duration(seconds), (double) seconds);
    }

    public static Cell share(double share) {
        return of(Units.percent(share), share).withBar(share);
    }

    public Cell linkedTo(Address address) {
        return new Cell(text, order, address, tone, bar, exact);
    }

    public Cell withBar(double share) {
        return new Cell(text, order, link, tone, Math.max(0, Math.min(1, share)), exact);
    }

    public Cell markedIf(boolean condition, Tone mark) {
        return condition ? new Cell(text, order, link, mark, bar, exact) : this;
    }

    /** Returns whether there is nothing to see in it, so that it can be dimmed. */
    public boolean isNil() {
        return text.equals("0") || text.equals("0%") || text.equals("–");
    }
}
