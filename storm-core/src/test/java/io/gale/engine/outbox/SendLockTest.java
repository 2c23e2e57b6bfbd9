package io.gale.engine.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SendLockTest {
    private final SendLock lock = new SendLock();
    private int count;

    @Test
    void contendersExcludeEachOtherAndAllGetThrough() throws InterruptedException {
        List<Thread> threads = IntStream.range(0, 4)
                .mapToObj(unused -> new Thread(() -> {
                    for (int i = 0; i < 200_000; i++) {
                        lock.lock();
                        count++;
                        lock.unlock();
                    }
                }))
                .toList();

        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }

        assertThat(count).isEqualTo(800_000);
    }

    @Test
    void aWaiterKeepsItsInterruption() {
        lock.lock();
        AtomicBoolean interrupted = new AtomicBoolean();
        Thread waiter = new Thread(() -> {
            Thread.currentThread().interrupt();
            lock.lock();
            interrupted.set(Thread.interrupted());
        });
        waiter.start();
        await().atMost(Duration.ofMinutes(1)).until(() -> waiter.getState() == Thread.State.TIMED_WAITING);

        lock.unlock();

        await().atMost(Duration.ofMinutes(1)).untilTrue(interrupted);
    }
}
