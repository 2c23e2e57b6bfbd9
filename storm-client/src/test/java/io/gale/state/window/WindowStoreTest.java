package io.gale.state.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.state.StateCodec;
import io.gale.window.EventTimeWindows;
import io.gale.window.Extent;
import io.gale.window.Pane;
import io.gale.window.ProcessingTimeWindows;
import io.gale.window.Progress;
import io.gale.window.Snapshot;
import io.gale.window.Stamped;
import io.gale.window.WindowListener;
import io.gale.window.WindowShape;
import io.gale.window.Windows;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.state.InMemoryKeyValueState;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows that are saved and loaded at random moments must fire just as windows that run on. */
class WindowStoreTest {
    private static final GeneralTopologyContext CONTEXT = new GeneralTopologyContext(
            new StormTopology(Map.of(), Map.of(), Map.of()),
            Map.of(Config.STORM_CLUSTER_MODE, "distributed"),
            Map.of(1, "source"),
            Map.of("source", List.of(1)),
            Map.of("source", Map.of("default", new Fields("n"))),
            "id");
    private static final StateCodec CODEC = new StateCodec(Map.of(), CONTEXT);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRestartChangesNoWindow(boolean eventTime) {
        int windows = 0;
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            WindowShape shape = new WindowShape(extent(random), extent(random));
            AtomicLong clock = new AtomicLong(1_000);
            Task steady = new Task(shape, eventTime, clock);
            Task restarted = new Task(shape, eventTime, clock);
            for (int n = 0; n < 80; n++) {
                long time = clock.get() + random.nextInt(6);
                clock.addAndGet(random.nextInt(3));
                steady.step(n, time);
                restarted.step(n, time);
                if (random.nextInt(3) == 0) {
                    restarted.save();
                }
                // Empty windows by the clock begin their slide anew, which moves no tuple but shifts later ends.
                if (random.nextInt(6) == 0
                        && (eventTime || restarted.windows.held().findAny().isPresent())) {
                    restarted.save();
                    restarted.load();
                }
            }
            restarted.save();

            assertThat(restarted.fired).as("seed %d", seed).isEqualTo(steady.fired);
            assertThat(restarted.state)
                    .as("seed %d", seed)
                    .hasSize(1
                            + (int) restarted.windows.held().count()
                            + restarted.windows.expired().size());
            windows += steady.fired.size();
        }
        assertThat(windows).isGreaterThan(1_000);
    }

    /** The entries are as the first release with state wrote them. */
    @Test
    void loadsWindowsOfFormatOneAndRefusesALaterOne() {
        KeyValueState<String, String> state = new InMemoryKeyValueState<>();
        state.put(
                "0",
                "AQBbTGphdmEubGFuZy5PYmplY3S7AQMBAW9yZy5hcGFjaGUuc3Rvcm0udHVwbGUuVHVwbGVJbXDsAf//"
                        + "//9zb3VyY+UCZGVmYXVs9AECAg4J2g8=");
        state.put("standing", "AQBbygEIAgIAAAD////////////QDw==");

        Snapshot<Tuple> loaded = new WindowStore(state, CODEC).load().orElseThrow();

        assertThat(loaded.progress()).isEqualTo(new Progress(1, 0, 0, 0, Long.MIN_VALUE, 1_000));
        assertThat(loaded.held()).singleElement().satisfies(entry -> {
            assertThat(entry.time()).isEqualTo(1_005);
            assertThat(entry.element().getValueByField("n")).isEqualTo(7);
        });

        state.put("standing", Base64.getEncoder().encodeToString(CODEC.write(new long[] {2})));
        assertThatThrownBy(() -> new WindowStore(state, CODEC).load())
                .hasMessageContainingAll("format 2", "later release");
    }

    private static Extent extent(Random random) {
        return new Extent(1 + random.nextInt(8), random.nextBoolean());
    }

    private static final class Task implements WindowListener<Tuple> {
        final KeyValueState<String, String> state = new InMemoryKeyValueState<>();
        final List<String> fired = new ArrayList<>();
        private final WindowShape shape;
        private final boolean eventTime;
        private final AtomicLong clock;
        private WindowStore store;
        Windows<Tuple> windows;

        Task(WindowShape shape, boolean eventTime, AtomicLong clock) {
            this.shape = shape;
            this.eventTime = eventTime;
            this.clock = clock;
            load();
        }

        void load() {
            store = new WindowStore(state, CODEC);
            windows = eventTime
                    ? new EventTimeWindows<>(shape, this)
                    : new ProcessingTimeWindows<>(shape, this, clock::get);
            store.load().ifPresent(windows::restore);
        }

        void save() {
            store.save(windows);
        }

        void step(int n, long time) {
            Tuple tuple = new TupleImpl(CONTEXT, new Values(n), "source", 1, "default");
            if (windows instanceof EventTimeWindows<Tuple> byEvents) {
                byEvents.add(tuple, time);
                byEvents.advance(clock.get());
            } else if (windows instanceof ProcessingTimeWindows<Tuple> byClock) {
                byClock.add(tuple);
                byClock.advance();
            }
        }

        @Override
        public void entered(Stamped<Tuple> entry) {
            store.entered(entry);
        }

        @Override
        public void fired(Pane<Tuple> window) {
            fired.add(Stream.of(window.all(), window.fresh(), window.expired())
                            .map(tuples -> tuples.stream().map(Tuple::getValues).toList())
                            .toList()
                    + " to " + window.end());
        }

        @Override
        public void released(Stamped<Tuple> entry) {
            store.released(entry);
        }
    }
}
