package io.gale.state.checkpoint;

import io.gale.state.durable.DurableState;
import io.gale.state.durable.SupplantedException;
import io.gale.task.DaemonThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.storm.state.State;
import org.apache.storm.task.IErrorReporter;
import org.jspecify.annotations.Nullable;

/**
 * Takes a task's prepared changes to Nimbus, one upload after another. That may take any time, so it is done on another
 * thread, while the task goes on with its input and keeps that from timing out. Only the task's thread calls this.
 */
final class Uploads {
    private final IErrorReporter errors;
    private List<DurableState<?, ?>> changed = List.of();
    private CompletableFuture<Boolean> latest = CompletableFuture.completedFuture(true);
    private volatile @Nullable SupplantedException supplanted;

    Uploads(IErrorReporter errors) {
        this.errors = errors;
    }

    /** Has each state set its changes aside. A provider's stores them at once. */
    void prepare(List<State> states, long txid) {
        changed = new ArrayList<>();
        for (State state : states) {
            if (!(state instanceof DurableState<?, ?> durable)) {
                state.prepareCommit(txid);
                continue;
            }
            durable.setAside();
            if (durable.hasChangesToHandIn()) {
                changed.add(durable);
            }
        }
    }

    /** Hands in what was prepared, and tells whether Nimbus has it. If not, this may be repeated. */
    CompletableFuture<Boolean> handIn(long txid) {
        List<DurableState<?, ?>> states = changed;
        if (states.isEmpty()) {
            return CompletableFuture.completedFuture(true);
        }
        latest = latest.handleAsync(
                (earlier, crash) -> upload(states, txid), job -> DaemonThreads.start("state-upload", job));
        return latest;
    }

    /** Throws if an upload has found that another instance of the task has written its state. */
    void requireCurrent() {
        SupplantedException known = supplanted;
        if (known != null) {
            throw known;
        }
    }

    private boolean upload(List<DurableState<?, ?>> states, long txid) {
        try {
            states.forEach(state -> state.handIn(txid));
            return true;
        } catch (SupplantedException e) {
            supplanted = e;
        } catch (RuntimeException | Error e) {
            errors.reportError(e);
        }
        return false;
    }
}
