package io.gale.ui.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SessionsTest {
    private long nanos;

    private final Sessions sessions = new Sessions(new Ticker() {
        @Override
        public long read() {
            return nanos;
        }
    });

    @Test
    void useDoesNotProlongASession() {
        String id = sessions.begin("token");

        nanos += Sessions.MAX_AGE.toNanos() - 1;
        assertThat(sessions.tokenOf(id)).hasValue("token");
        nanos++;
        assertThat(sessions.tokenOf(id)).isEmpty();
    }

    @Test
    void oneTooManyEndsTheSessionThatHasBeenIdleLongest() {
        List<String> ids = Stream.generate(() -> sessions.begin("token"))
                .limit(Sessions.MAX_COUNT)
                .toList();
        assertThat(sessions.tokenOf(ids.get(0))).isPresent();

        sessions.begin("token");

        assertThat(ids).filteredOn(id -> sessions.tokenOf(id).isEmpty()).containsExactly(ids.get(1));
    }
}
