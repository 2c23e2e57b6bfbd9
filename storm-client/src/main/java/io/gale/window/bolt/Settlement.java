package io.gale.window.bolt;

import io.gale.task.Subtrees;
import io.gale.window.Pane;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.windowing.TupleWindow;
import org.apache.storm.windowing.TupleWindowImpl;
import org.jspecify.annotations.Nullable;

/**
 * Ties the fate of a window's inputs to that of its output, at a cost that does not grow with the window.
 *
 * <p>What a large window emits is anchored to one {@link Subtrees subtree}, not to each input. An input is acked once it
 * has left the windows and the subtrees of all that held it are complete. If one fails, so do its window's inputs.
 *
 * <p>Inputs leave in the order in which windows take them, so those that wait for a subtree are always the first few of
 * its window. Each waits with the newest open subtree that covers it, and moves to the one before when that ends. So a
 * subtree that is slow or lost delays its own inputs and no others. The task's thread owns all of this.
 */
public final class Settlement {
    /** Up to this size, anchoring to each input is cheaper than a subtree. */
    static final int SMALL_WINDOW = 8;

    private static final long RENEWAL_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final OutputCollector output;
    private final WindowCollector collector;
    private final @Nullable Subtrees subtrees;

    private final @Nullable Witness witness;
    private boolean anyTracked;
    private @Nullable Results newest;

    /** Hears how the output of each window ends. */
    public interface Witness {
        /** The window of these inputs has emitted something. */
        Ending emitted(List<Tuple> inputs);
    }

    /** Is told once, and before any input is acked or failed for it. */
    public interface Ending {
        void ended(boolean failed);
    }

    /** With a witness, even the output of a small window is a subtree. */
    public Settlement(
            OutputCollector output, WindowCollector collector, @Nullable Subtrees subtrees, @Nullable Witness witness) {
        this.output = output;
        this.collector = collector;
        this.subtrees = subtrees;
        this.witness = witness;
    }

    /** Notes an input before any window holds it. */
    public void entered(Tuple input) {
        anyTracked = anyTracked || (subtrees != null && subtrees.isTracked(input));
    }

    /** Runs the bolt on a window, with the collector anchored to it. */
    public void execute(Pane<Tuple> window, Consumer<TupleWindow> bolt) {
        TupleWindow shown =
                new TupleWindowImpl(window.all(), window.fresh(), window.expired(), window.start(), window.end());
        if (subtrees == null || !anyTracked) {
            collector.anchorTo(window.all(), List::of);
            bolt.accept(shown);
            return;
        }
        List<Tuple> inputs = window.members();
        if (inputs.size() <= SMALL_WINDOW && witness == null) {
            collector.anchorTo(window.all(), () -> inputs);
            bolt.accept(shown);
            return;
        }
        Results results = new Results(subtrees, inputs);
        collector.anchorTo(window.all(), results);
        bolt.accept(shown);
        if (results.close()) {
            if (witness != null) {
                results.ending = witness.emitted(inputs);
            }
            results.older = newest;
            if (newest != null) {
                newest.newer = results;
            }
            newest = results;
        }
    }

    /** Acks an input that will be in no further window, now or when its windows' results are through. */
    public void released(Tuple input) {
        ackAfter(newest, input);
    }

    private void ackAfter(@Nullable Results results, Tuple input) {
        if (results != null && results.waiting.size() < results.inputs.size()) {
            results.waiting.add(input);
        } else {
            output.ack(input);
        }
    }

    /** What was emitted for one window, and a link in the list of those that are still under way. */
    private final class Results implements Supplier<List<Tuple>>, Subtrees.Outcome {
        private final Subtrees trees;
        private final List<Tuple> inputs;
        private final List<Tuple> waiting = new ArrayList<>();
        private Ending ending = failed -> {};
        private @Nullable Results older;
        private @Nullable Results newer;
        private long nextRenewalNanos = System.nanoTime();

        // Guarded by this, since a bolt may emit from threads of its own.
        private List<Tuple> anchors = List.of();

        Results(Subtrees trees, List<Tuple> inputs) {
            this.trees = trees;
            this.inputs = inputs;
        }

        /** What to anchor an emit to. The first starts the subtree. */
        @Override
        public synchronized List<Tuple> get() {
            if (anchors.isEmpty()) {
                anchors = List.of(trees.open(this));
            }
            return anchors;
        }

        /** Returns whether there is a subtree. What is emitted from now on is anchored to the inputs themselves. */
        synchronized boolean close() {
            boolean opened = !anchors.isEmpty();
            anchors.forEach(trees::close);
            anchors = inputs;
            return opened;
        }

        @Override
        public void completed() {
            ending.ended(false);
            leave();
        }

        private void leave() {
            if (older != null) {
                older.newer = newer;
            }
            if (newer != null) {
                newer.older = older;
            } else {
                newest = older;
            }
            waiting.forEach(input -> ackAfter(older, input));
            waiting.clear();
        }

        @Override
        public void failed() {
            ending.ended(true);
            inputs.forEach(output::fail);
            leave(); // An ack after a fail is ignored.
        }

        /** A bolt that holds many results renews each of them, and once will do. */
        @Override
        public void renewed() {
            if (System.nanoTime() - nextRenewalNanos >= 0) {
                inputs.forEach(output::resetTimeout);
                nextRenewalNanos = System.nanoTime() + RENEWAL_GAP_NANOS;
            }
        }
    }
}
