package io.gale.text;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

class QuietLogTest {
    @Test
    void warnsOnceAMinuteAndCountsTheRest() {
        Queue<SubstituteLoggingEvent> events = new ArrayDeque<>();
        AtomicLong nanos = new AtomicLong(-5);
        QuietLog log =
                new QuietLog(new EventRecordingLogger(new SubstituteLogger("test", events, false), events), nanos::get);

        for (int second = 0; second < 130; second++) {
            log.warn("at " + second);
            nanos.addAndGet(SECONDS.toNanos(1));
        }

        assertThat(events)
                .filteredOn(event -> event.getLevel() == Level.WARN)
                .map(event -> MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()))
                .containsExactly(
                        "at 0",
                        "at 60 (and 59 more since the last such warning)",
                        "at 120 (and 59 more since the last such warning)");
    }
}
