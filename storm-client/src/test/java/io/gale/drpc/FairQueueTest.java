package io.gale.drpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    @Property(tries = 200, seed = "1")
    void keysTakeTurnsAndKeepTheirOrder(@ForAll List<Byte> items) throws InterruptedException {
        FairQueue<int[]> queue = new FairQueue<>(items.size());
        int[] put = new int[4];
        for (byte item : items) {
            int key = item & 3;
            queue.put(key, new int[] {key, put[key]++});
        }
        int[] taken = new int[4];
        int round = 0;
        for (int i = 0; i < items.size(); i++) {
            int[] item = queue.take();
            assertThat(item[1]).isEqualTo(taken[item[0]]++).isGreaterThanOrEqualTo(round);
            round = item[1];
        }
    }

    @Test
    void aFullQueueHoldsItsProducerBack() throws Exception {
        FairQueue<String> queue = new FairQueue<>(1);
        queue.put("a", "first");
        FutureTask<Void> second = new FutureTask<>(() -> {
            queue.put("b", "second");
            return null;
        });
        Thread producer = new Thread(second);
        producer.start();
        await().atMost(Duration.ofMinutes(1)).until(() -> producer.getState() == Thread.State.WAITING);
        assertThat(queue.take()).isEqualTo("first");
        second.get();
        assertThat(queue.take()).isEqualTo("second");
    }
}
