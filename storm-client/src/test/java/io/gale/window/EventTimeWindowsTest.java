package io.gale.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EventTimeWindowsTest {
    private record Event(int id, long time) {}

    private record Expected(List<Integer> ids, long end) {}

    private static final WindowShape TUMBLING = new WindowShape(Extent.millis(10), Extent.millis(10));

    private final Observer observer = new Observer();

    @Property(seed = "1", tries = 600)
    void windowsAreThoseOfAPlainModelWhateverTheArrivalsAndRestores(@ForAll long seed) {
        Random random = new Random(seed);
        WindowShape shape = new WindowShape(extent(random), extent(random));
        Observer seen = new Observer();
        EventTimeWindows<Integer> windows = new EventTimeWindows<>(shape, seen);
        List<Event> onTime = new ArrayList<>();
        long now = -40;
        long watermark = Long.MIN_VALUE;
        for (int id = 0; id < 80; id++) {
            now += random.nextInt(15) == 0 ? random.nextInt(60) : random.nextInt(3);
            long time = now + (random.nextInt(10) == 0 ? 25 : -random.nextInt(8));
            assertThat(windows.add(id, time)).isEqualTo(time >= watermark);
            if (time >= watermark) {
                onTime.add(new Event(id, time));
            }
            if (random.nextInt(5) == 0) {
                long proposed = now - random.nextInt(10);
                watermark = Math.max(watermark, proposed);
                windows.advance(proposed);
            }
            if (random.nextInt(20) == 0) {
                Snapshot<Integer> own = windows.snapshot();
                assertThat(own.held()).containsExactlyInAnyOrderElementsOf(seen.held.values());
                windows = new EventTimeWindows<>(shape, seen);
                windows.restore(new Snapshot<>(own.progress(), List.copyOf(seen.held.values()), own.expired()));
            }
        }
        watermark = Math.max(watermark, now);
        windows.advance(watermark);

        assertThat(seen.fired.stream().map(window -> new Expected(window.all(), window.end())))
                .as("%s", shape)
                .containsExactlyElementsOf(model(shape, onTime, watermark));
        seen.checkDifferences();
    }

    private static Extent extent(Random random) {
        return new Extent(1 + random.nextInt(12), random.nextInt(3) == 0);
    }

    /** Knows all events at once, and tries every end. */
    private static List<Expected> model(WindowShape shape, List<Event> events, long watermark) {
        List<Event> sorted =
                events.stream().sorted(Comparator.comparingLong(Event::time)).toList();
        int slide = (int) shape.slide().size();
        List<Expected> windows = new ArrayList<>();
        if (shape.slide().isCount()) {
            for (int count = slide;
                    count <= sorted.size() && sorted.get(count - 1).time() <= watermark;
                    count += slide) {
                windows.add(tail(
                        shape, sorted.subList(0, count), sorted.get(count - 1).time()));
            }
        } else {
            for (long end = -100L * slide; end < watermark; end += slide) {
                long last = end;
                windows.add(tail(
                        shape,
                        sorted.stream().filter(event -> event.time() <= last).toList(),
                        end));
            }
        }
        return windows.stream().filter(window -> !window.ids().isEmpty()).toList();
    }

    private static Expected tail(WindowShape shape, List<Event> upToEnd, long end) {
        long length = shape.length().size();
        return new Expected(
                upToEnd.stream()
                        .skip(shape.length().isCount() ? Math.max(0, upToEnd.size() - length) : 0)
                        .filter(event -> shape.length().isCount() || event.time() > end - length)
                        .map(Event::id)
                        .sorted()
                        .toList(),
                end);
    }

    @Test
    void aWindowThatEndsAtTheWatermarkWaitsForMoreOfThatTime() {
        EventTimeWindows<Integer> windows = new EventTimeWindows<>(TUMBLING, observer);
        windows.add(0, 10);
        windows.advance(10);
        assertThat(windows.add(1, 10)).isTrue();
        assertThat(observer.fired).isEmpty();

        windows.closeAtWatermark();

        assertThat(observer.fired).containsExactly(new Pane<>(List.of(0, 1), List.of(0, 1), List.of(), 0L, 10));
        assertThat(observer.held).isEmpty();
        assertThat(windows.add(2, 10)).as("late, not lost").isFalse();
    }

    @Test
    void theFarthestTimesCloseEveryWindow() {
        EventTimeWindows<Integer> windows = new EventTimeWindows<>(TUMBLING, observer);
        windows.add(0, Long.MIN_VALUE);
        windows.add(1, 5);
        windows.add(2, Long.MAX_VALUE);
        windows.advance(Long.MAX_VALUE);

        assertThat(observer.contents()).containsExactly(List.of(0), List.of(1));
    }
}
