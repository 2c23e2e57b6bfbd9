package io.gale.state.checkpoint;

import io.gale.task.Receipts;
import io.gale.task.Subtrees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A stateful bolt's collector. It holds each ack until the state behind it is committed. Any thread may use it. */
final class HoldingCollector extends AnchoredCollector {
    /** Null if the topology has no ackers. */
    private final @Nullable Subtrees trees;

    // Guarded by this, which is never held across a call of the engine.
    private List<Tuple> acked = new ArrayList<>();
    private List<Tuple> prepared = List.of();
    private @Nullable Tuple executing;

    /** Inputs that the bolt has kept past their {@code execute}. Weak, since some bolts never ack some tuples. */
    private final Set<Tuple> kept = Collections.newSetFromMap(new WeakHashMap<>());

    private volatile boolean activeSincePrepare;

    HoldingCollector(OutputCollector engine, @Nullable Subtrees trees) {
        super(engine);
        this.trees = trees;
    }

    /** Has the bolt execute an input, and notes whether it keeps it. */
    void execute(Tuple input, Consumer<Tuple> bolt) {
        noteActivity();
        synchronized (this) {
            executing = input;
        }
        bolt.accept(input);
        synchronized (this) {
            if (executing != null && isTracked(input)) {
                kept.add(input);
            }
            executing = null;
        }
    }

    @Override
    public List<Integer> emit(String streamId, Tuple anchor, List<Object> tuple) {
        noteActivity();
        return super.emit(streamId, anchor, tuple);
    }

    @Override
    public List<Integer> emit(String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple) {
        noteActivity();
        return super.emit(streamId, anchors, tuple);
    }

    /** No spout waits for an untracked tuple, so nothing would bound how many of those are held. */
    @Override
    public void ack(Tuple input) {
        if (!isTracked(input)) {
            engine.ack(input);
            return;
        }
        Tuple receipt = engine instanceof Receipts receipts ? receipts.receiptFor(input) : input;
        synchronized (this) {
            forget(input);
            acked.add(receipt);
            noteActivity();
        }
    }

    @Override
    public void fail(Tuple input) {
        synchronized (this) {
            forget(input);
        }
        engine.fail(input);
    }

    /** Whether the bolt has done anything that the latest prepare does not cover. */
    boolean isActiveSincePrepare() {
        return activeSincePrepare;
    }

    /** Ties the acks so far to the state that is about to be prepared. */
    synchronized void prepare() {
        prepared = acked;
        acked = new ArrayList<>();
        activeSincePrepare = false;
    }

    /** Passes on the acks of the prepared state. */
    void commit() {
        List<Tuple> due;
        synchronized (this) {
            due = prepared;
            prepared = List.of();
        }
        due.forEach(engine::ack);
    }

    /** Fails all inputs whose effects may be undone, also those that the bolt has yet to ack. */
    void rollBack() {
        List<Tuple> doomed;
        synchronized (this) {
            doomed = held();
            doomed.addAll(kept);
            prepared = List.of();
            acked = new ArrayList<>();
            kept.clear();
        }
        doomed.forEach(engine::fail);
    }

    synchronized int heldAcks() {
        return prepared.size() + acked.size();
    }

    /** Restarts the timeouts of the inputs whose acks are held. */
    void renew() {
        held().forEach(engine::resetTimeout);
    }

    private synchronized List<Tuple> held() {
        List<Tuple> all = new ArrayList<>(prepared);
        all.addAll(acked);
        return all;
    }

    @SuppressWarnings("ReferenceEquality") // Tuples are told apart by identity.
    private void forget(Tuple input) {
        if (input == executing) {
            executing = null;
        } else {
            kept.remove(input);
        }
    }

    private void noteActivity() {
        if (!activeSincePrepare) {
            activeSincePrepare = true;
        }
    }

    /** The engine knows its own tuples cheaply. A copy that the bolt has made shows only in its message id. */
    private boolean isTracked(Tuple input) {
        return trees != null
                && (trees.isTracked(input) || !input.getMessageId().getAnchors().isEmpty());
    }
}
