package io.gale.trident.operator;

import static java.util.Objects.requireNonNull;

import io.gale.trident.row.Selection;
import io.gale.trident.state.OwnKeys;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.trident.state.State;
import org.apache.storm.trident.state.StateUpdater;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Gathers a batch's rows, and applies them to a state when it is the batch's turn. */
public final class Persist<S extends State> implements Operator {
    private static final long serialVersionUID = 1L;

    private final StateRef ref;
    private final Selection input;
    private final StateUpdater<S> updater;
    private final Fields output;
    private transient @Nullable S state;
    private transient @Nullable Long lastBegun;
    private transient boolean ownsKeys;

    public Persist(StateRef ref, Selection input, StateUpdater<S> updater, Fields output) {
        this.ref = ref;
        this.input = input;
        this.updater = updater;
        this.output = output;
    }

    @Override
    @SuppressWarnings("unchecked") // Storm's API does not tie an updater to its state's type
    public void prepare(Host host) {
        state = (S) host.state(ref);
        ownsKeys = updater instanceof OwnKeys.Updater || host.partitions() == 1;
        host.prepare(updater, input);
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        List<TridentTuple> tuples = new ArrayList<>();
        return new Step() {
            @Override
            public void accept(int index, Object[] row) {
                tuples.add(input.view(row));
            }

            @Override
            public void finish() {
                commit(batch instanceof TransactionAttempt attempt ? attempt.getTransactionId() : null, tuples, out);
            }
        };
    }

    @Override
    public boolean commits() {
        return true;
    }

    @Override
    public void cleanup() {
        updater.cleanup();
    }

    /** A state hears of a batch without tuples only if an earlier try had some, so that it can undo them. */
    private void commit(@Nullable Long txid, List<TridentTuple> tuples, Sink out) {
        if (tuples.isEmpty() && (txid == null || !txid.equals(lastBegun))) {
            return;
        }
        S target = requireNonNull(state);
        lastBegun = txid;
        target.beginCommit(txid);
        if (!tuples.isEmpty()) {
            Runnable update = () -> updater.updateState(target, tuples, new Output(out, output));
            if (ownsKeys) {
                OwnKeys.update(update);
            } else {
                update.run();
            }
        }
        target.commit(txid);
    }
}
