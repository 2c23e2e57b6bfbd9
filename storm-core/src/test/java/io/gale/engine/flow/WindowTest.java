package io.gale.engine.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class WindowTest {
    @Property(seed = "1", tries = 300)
    void itBoundsWhatIsOutstandingAndTellsEveryoneThatItRefused(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 50) int limit) {
        Random random = new Random(seed);
        Window window = new Window(limit, 10L * limit, 1 + random.nextInt(limit));
        Queue<Batch> outstanding = new ArrayDeque<>();
        AtomicInteger waiting = new AtomicInteger();

        for (int step = 0; step < 200; step++) {
            if (random.nextBoolean() && !outstanding.isEmpty()) {
                outstanding.remove().release();
            } else if (window.admits(waiting::decrementAndGet)) {
                assertThat(outstanding.stream().mapToInt(Batch::count).sum()).isLessThan(limit);
                assertThat(outstanding.stream().mapToLong(Batch::bytes).sum()).isLessThan(window.byteLimit());
                assertThat(outstanding).hasSizeLessThan(window.batchLimit());
                Batch batch = new Frame(new byte[0], random.nextInt(200), 1 + random.nextInt(10));
                batch.owe(window);
                window.take(batch);
                outstanding.add(batch);
            } else {
                waiting.incrementAndGet();
            }
        }
        outstanding.forEach(Batch::release);

        assertThat(window.isClosed()).isFalse();
        assertThat(waiting).hasValue(0);
    }
}
