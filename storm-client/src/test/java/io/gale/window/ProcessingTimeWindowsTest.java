package io.gale.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProcessingTimeWindowsTest {
    @Property(seed = "1", tries = 500)
    void withAPunctualTimerWindowsAreThoseOfAPlainModel(@ForAll long seed) {
        Random random = new Random(seed);
        WindowShape shape = new WindowShape(
                new Extent(1 + random.nextInt(25), random.nextBoolean()),
                new Extent(1 + random.nextInt(12), random.nextBoolean()));
        AtomicLong clock = new AtomicLong();
        Observer seen = new Observer();
        ProcessingTimeWindows<Integer> windows = new ProcessingTimeWindows<>(shape, seen, clock::get);
        List<Long> times = new ArrayList<>();
        List<List<Integer>> expected = new ArrayList<>();
        long due = windows.advance();
        while (clock.incrementAndGet() < 120) {
            boolean quiet = clock.get() / 30 == 2;
            for (int more = quiet ? 0 : random.nextInt(3); more > 0; more--) {
                windows.add(times.size());
                times.add(clock.get());
                if (shape.slide().isCount() && times.size() % shape.slide().size() == 0) {
                    expected.add(model(shape.length(), times, clock.get()));
                }
            }
            if (shape.slide().isDuration() && clock.get() % shape.slide().size() == 0) {
                expected.add(model(shape.length(), times, clock.get()));
            }
            if (clock.get() == due) {
                due += windows.advance();
            }
        }
        expected.removeIf(List::isEmpty);

        assertThat(seen.contents()).as("%s", shape).isEqualTo(expected);
        seen.checkDifferences();
    }

    private static List<Integer> model(Extent length, List<Long> times, long now) {
        return IntStream.range(0, times.size())
                .filter(id ->
                        length.isCount() ? id >= times.size() - length.size() : times.get(id) > now - length.size())
                .boxed()
                .toList();
    }

    @Property(seed = "2", tries = 500)
    void howeverLateTheTimerNothingFallsBetweenWindows(@ForAll long seed) {
        Random random = new Random(seed);
        int slide = 1 + random.nextInt(10);
        int length = slide + (random.nextBoolean() ? 0 : random.nextInt(20));
        WindowShape shape = new WindowShape(Extent.millis(length), Extent.millis(slide));
        AtomicLong clock = new AtomicLong(1000);
        Observer seen = new Observer();
        ProcessingTimeWindows<Integer> windows = new ProcessingTimeWindows<>(shape, seen, clock::get);
        for (int id = 0; id < 60; id++) {
            windows.add(id);
            clock.addAndGet(random.nextInt(8) == 0 ? random.nextInt(100) : random.nextInt(2));
            if (random.nextInt(4) == 0) {
                windows.advance();
            }
            if (random.nextInt(20) == 0) {
                Snapshot<Integer> snapshot = windows.snapshot();
                clock.addAndGet(random.nextInt(60) - 10); // Another machine's clock may be behind.
                windows = new ProcessingTimeWindows<>(shape, seen, clock::get);
                windows.restore(snapshot);
            }
        }
        for (int round = 0; round < 200; round++) {
            clock.addAndGet(windows.advance());
        }

        assertThat(seen.fired.stream().flatMap(window -> window.fresh().stream()))
                .containsExactlyElementsOf(IntStream.range(0, 60).boxed().toList());
        if (length == slide) {
            assertThat(seen.fired).allMatch(window -> window.all().equals(window.fresh()));
        }
        assertThat(seen.held).isEmpty();
        seen.checkDifferences();
    }

    @Test
    void elementsThatHaveGrownOldAreReleasedThoughNoMoreCome() {
        AtomicLong clock = new AtomicLong();
        Observer seen = new Observer();
        ProcessingTimeWindows<Integer> windows =
                new ProcessingTimeWindows<>(new WindowShape(Extent.millis(10), Extent.count(1)), seen, clock::get);
        windows.add(0);
        clock.set(10);
        windows.advance();
        assertThat(seen.held).isEmpty();

        windows.add(1);
        assertThat(seen.fired.get(1)).isEqualTo(new Pane<>(List.of(1), List.of(1), List.of(0), 0L, 10));
    }

    @Test
    void changingAWindowsListChangesNoOtherWindow() {
        Observer seen = new Observer();
        ProcessingTimeWindows<Integer> windows =
                new ProcessingTimeWindows<>(new WindowShape(Extent.count(4), Extent.count(3)), seen, () -> 0);
        IntStream.range(0, 3).forEach(windows::add);
        Pane<Integer> first = seen.fired.get(0);

        first.all().sort(Comparator.reverseOrder());
        first.all().removeIf(element -> element == 1);
        first.all().add(9);
        first.fresh().clear();
        IntStream.range(3, 6).forEach(windows::add);

        assertThat(seen.contents()).containsExactly(List.of(2, 0, 9), List.of(2, 3, 4, 5));
        assertThat(first.members()).containsExactly(0, 1, 2);
    }
}
