package io.gale.window.bolt;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.task.Subtrees;
import io.gale.window.Extent;
import io.gale.window.Pane;
import io.gale.window.ProcessingTimeWindows;
import io.gale.window.Stamped;
import io.gale.window.WindowListener;
import io.gale.window.WindowShape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.Config;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;

class SettlementTest {
    private static final GeneralTopologyContext CONTEXT =
            new GeneralTopologyContext(null, Map.of(Config.STORM_CLUSTER_MODE, "distributed"), null, null, null, "id");

    @Property(seed = "1", tries = 300)
    void anInputIsAckedExactlyWhenItHasLeftAndNoOpenSubtreeCoversIt(@ForAll long seed) {
        Random random = new Random(seed);
        Task task = new Task(random);
        AtomicLong clock = new AtomicLong();
        WindowShape shape = new WindowShape(
                new Extent(5 + random.nextInt(20), random.nextBoolean()), Extent.count(1 + random.nextInt(20)));
        ProcessingTimeWindows<Tuple> windows = new ProcessingTimeWindows<>(shape, task, clock::get);
        for (int step = 0; step < 100; step++) {
            clock.addAndGet(random.nextInt(30) == 0 ? 15 : random.nextInt(2));
            windows.add(newTuple());
            while (!task.open.isEmpty() && random.nextInt(6) == 0) {
                task.end(task.open.remove(random.nextInt(task.open.size())));
            }
            Set<Tuple> due = new HashSet<>(task.released);
            task.open.forEach(subtree -> subtree.window().forEach(due::remove));
            assertThat(task.acked).isEqualTo(due);
            assertThat(task.failed).isEqualTo(task.doomed);
        }
    }

    private static Tuple newTuple() {
        return new TupleImpl(CONTEXT, List.of(), "spout", 1, "default");
    }

    private record Subtree(Subtrees.Outcome outcome, List<Tuple> window) {}

    /** Plays the engine, and a bolt that emits for most windows. */
    private static final class Task implements WindowListener<Tuple>, Subtrees {
        final List<Subtree> open = new ArrayList<>();
        final Set<Tuple> released = new HashSet<>();
        final Set<Tuple> acked = new HashSet<>();
        final Set<Tuple> failed = new HashSet<>();
        final Set<Tuple> doomed = new HashSet<>();

        private final Random random;
        private final WindowCollector collector;
        private final Settlement settlement;
        private List<Tuple> window = List.of();
        private int unclosed;

        Task(Random random) {
            this.random = random;
            OutputCollector output = new OutputCollector(null) {
                @Override
                public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
                    assertThat(anchors).hasSize(window.size() > Settlement.SMALL_WINDOW ? 1 : window.size());
                    return List.of();
                }

                @Override
                public void ack(Tuple input) {
                    assertThat(acked.add(input)).isTrue();
                }

                @Override
                public void fail(Tuple input) {
                    assertThat(acked).doesNotContain(input);
                    failed.add(input);
                }
            };
            collector = new WindowCollector(output);
            settlement = new Settlement(output, collector, this, null);
        }

        void end(Subtree subtree) {
            if (random.nextInt(10) == 0) {
                doomed.addAll(subtree.window());
                subtree.outcome().failed();
            } else {
                subtree.outcome().completed();
            }
        }

        @Override
        public void entered(Stamped<Tuple> entry) {
            settlement.entered(entry.element());
        }

        @Override
        public void fired(Pane<Tuple> pane) {
            window = List.copyOf(pane.all());
            settlement.execute(pane, shown -> {
                if (random.nextInt(4) > 0) {
                    collector.emit(List.of());
                    collector.emit(pane.all(), List.of());
                }
                pane.all().clear();
            });
            assertThat(unclosed).isZero();
        }

        @Override
        public void released(Stamped<Tuple> entry) {
            released.add(entry.element());
            settlement.released(entry.element());
        }

        @Override
        public boolean isTracked(Tuple input) {
            return true;
        }

        @Override
        public int spoutTreeLimit() {
            return Integer.MAX_VALUE;
        }

        @Override
        public Tuple open(Outcome outcome) {
            assertThat(++unclosed).isOne();
            open.add(new Subtree(outcome, window));
            return newTuple();
        }

        @Override
        public void close(Tuple anchor) {
            unclosed--;
        }
    }
}
