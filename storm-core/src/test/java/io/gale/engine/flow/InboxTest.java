package io.gale.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InboxTest {
    private final Signal signal = new Signal();
    private final Inbox inbox = new Inbox(signal);

    /** A batch that says who sent it by its length, and its number by its count. */
    private static Batch batch(int sender, int number) {
        return new Frame(new byte[0], sender, number);
    }

    private Batch take() {
        Batch batch;
        while ((batch = inbox.poll()) == null) {
            signal.await(Signal.FOREVER); // A lost wake-up ends in the test's timeout.
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
        }
        inbox.finish(batch);
        return batch;
    }

    @Test
    void eachSendersOrderHoldsThroughTheRingAndItsOverflow() {
        int each = 100_000;
        for (int sender = 0; sender < 4; sender++) {
            int id = sender;
            new Thread(() -> IntStream.rangeClosed(1, each).forEach(number -> inbox.put(batch(id, number)))).start();
        }

        int[] last = new int[4];
        for (int i = 0; i < 4 * each; i++) {
            Batch batch = take();
            assertThat(batch.count()).isEqualTo(++last[batch.bytes()]);
        }
        assertThat(inbox.queued()).isZero();
    }

    @Test
    void noWakeUpIsLostWhenEveryBatchFindsTheOwnerAboutToPark() {
        AtomicInteger taken = new AtomicInteger();
        new Thread(() -> {
                    for (int number = 1; number <= 3000; number++) {
                        inbox.put(batch(0, number));
                        while (taken.get() < number) {
                            LockSupport.parkNanos(number % 2);
                        }
                    }
                })
                .start();

        for (int number = 1; number <= 3000; number++) {
            assertThat(take().count()).isEqualTo(number);
            taken.set(number);
        }
    }

    @Test
    void aClosedInboxPassesOnWhatItHadAndWhatComesLater() {
        List<Integer> passed = new ArrayList<>();
        inbox.put(batch(0, 1));
        inbox.close(batch -> passed.add(batch.count()));
        inbox.put(batch(0, 2));

        assertThat(passed).containsExactly(1, 2);
        assertThat(inbox.queued()).isZero();
    }
}
