package io.gale.ui.view;

import io.gale.generated.StatisticsWindow;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The time that tables and plots cover: Storm's windows, and the present. */
public enum Span {
    NOW(null, "Now", "per second, over the last 10 seconds", StatisticsWindow.TEN_SECONDS),
    TEN_MINUTES("600", "10 min", "in the last 10 minutes", StatisticsWindow.TEN_MINUTES),
    THREE_HOURS("10800", "3 hours", "in the last 3 hours", StatisticsWindow.THREE_HOURS),
    ONE_DAY("86400", "1 day", "in the last day", StatisticsWindow.ONE_DAY),
    ALL_TIME(":all-time", "All time", "since the submit", StatisticsWindow.ALL_TIME);

    /** Its {@code window} in an address. */
    public final @Nullable String key;

    public final String label;

    /** Ends the sentence "Tuples are counted...". */
    public final String counted;

    public final StatisticsWindow window;

    Span(@Nullable String key, String label, String counted, StatisticsWindow window) {
        this.key = key;
        this.label = label;
        this.counted = counted;
        this.window = window;
    }

    static Span of(@Nullable String key) {
        return Arrays.stream(values())
                .filter(span -> key != null && key.equals(span.key))
                .findAny()
                .orElse(NOW);
    }
}
