package io.gale.trident.progress;

import java.io.IOException;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.ReportedFailedException;

/**
 * Keeps out whatever is left of an earlier generation: a slow task, or a worker that was replaced and lives on.
 *
 * <p>The master starts a generation whenever it starts or retries, by overwriting a node, and sends that node's version
 * with every batch and commit. ZooKeeper refuses a write of progress under another version. A state's store cannot, so
 * its task asks first. One thread uses it.
 */
public final class Fence {
    /** Far less than it takes to replace a worker. Commits are serial, so one that follows an answer is younger than it. */
    static final long LEASE_MILLIS = 200;

    private final ProgressStore store;
    private final Layout layout;
    private int confirmed = -1;
    private long confirmedAtMillis;

    public Fence(ProgressStore store, String stream) {
        this.store = store;
        this.layout = new Layout(stream);
    }

    /**
     * Returns if the generation is the current one, or was a moment ago.
     *
     * @throws FailedException if it is not, or ZooKeeper cannot say
     */
    public void check(int generation) {
        // A worker that freezes most likely does so while it waits, so an answer that comes late is not trusted.
        for (int asked = 0; asked < 2 && !isLeased(generation); asked++) {
            ask(generation);
        }
    }

    /** Unlike nanoTime, this clock moves while a machine is suspended. If it is set back, ZooKeeper is asked. */
    private boolean isLeased(int generation) {
        long age = System.currentTimeMillis() - confirmedAtMillis;
        return generation == confirmed && age >= 0 && age < LEASE_MILLIS;
    }

    private void ask(int generation) {
        long now = System.currentTimeMillis();
        try {
            if (store.version(layout.generation()) != generation) {
                throw superseded();
            }
        } catch (IOException e) {
            throw new ReportedFailedException(
                    "A batch waits, since its progress cannot be checked. " + e.getMessage(), e);
        }
        confirmed = generation;
        confirmedAtMillis = now;
    }

    static FailedException superseded() {
        return new FailedException("The batch has been retried since");
    }
}
