package io.gale.ui.api;

import io.gale.generated.StatisticsWindow;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import java.util.List;
import java.util.stream.Stream;

/** A time window, by Storm's name for it. */
enum Window {
    TEN_SECONDS("10", StatisticsWindow.TEN_SECONDS),
    TEN_MINUTES("600", StatisticsWindow.TEN_MINUTES),
    THREE_HOURS("10800", StatisticsWindow.THREE_HOURS),
    ONE_DAY("86400", StatisticsWindow.ONE_DAY),
    ALL_TIME(":all-time", StatisticsWindow.ALL_TIME);

    /** Those that Storm has. Programs take the rows of a summary by position, so it lists no other. */
    static final List<Window> STORMS = List.of(TEN_MINUTES, THREE_HOURS, ONE_DAY, ALL_TIME);

    final String key;
    final StatisticsWindow span;

    Window(String key, StatisticsWindow span) {
        this.key = key;
        this.span = span;
    }

    static Window askedIn(Context request) {
        String asked = request.queryParam("window");
        if (asked == null || asked.isEmpty()) {
            return ALL_TIME;
        }
        return Stream.of(values())
                .filter(window -> window.key.equals(asked))
                .findAny()
                .orElseThrow(() ->
                        Problem.badRequest("window takes 10, 600, 10800, 86400 or :all-time, not '" + asked + "'."));
    }

    String hint() {
        return this == ALL_TIME ? "All time" : Row.span(Long.parseLong(key));
    }

    /** Begins a row of a summary. */
    Row row() {
        return new Row().with("window", key).with("windowPretty", hint());
    }
}
