package io.gale.multilang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.apache.storm.multilang.BoltMsg;
import org.junit.jupiter.api.Test;

class BoltFeedTest {
    @Test
    void lateAnswersNeverVouchForLaterTuples() throws InterruptedException {
        BoltFeed feed = new BoltFeed(2, TimeUnit.DAYS.toNanos(1));
        int tuples = BoltFeed.REMEMBERED_HEARTBEATS + 5;
        for (int i = 0; i < tuples; i++) {
            feed.add(new BoltMsg());
            feed.take(); // The tuple.
            feed.take(); // Its heartbeat, since one tuple is half of the window.
        }

        for (int answered = 1; answered <= tuples; answered++) {
            feed.synced();
            assertThat(feed.backlog()).isEqualTo(answered <= 5 ? tuples : tuples - answered);
        }
    }
}
