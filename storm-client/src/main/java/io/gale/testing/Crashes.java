package io.gale.testing;

import java.util.List;
import java.util.function.Supplier;
import org.apache.storm.ILocalCluster;
import org.apache.storm.LocalCluster;

/** Fails a test as soon as a spout or bolt throws, with what it threw, where waiting on would only time out. */
public final class Crashes {
    private final Supplier<List<Throwable>> failures;
    private final int before;

    /** Looks out for those that happen from now on. */
    public Crashes(ILocalCluster cluster) {
        failures = cluster instanceof LocalCluster local ? local::getWorkerFailures : List::of;
        before = failures.get().size();
    }

    /** Throws an {@link AssertionError} if there has been one. */
    public void check() {
        List<Throwable> all = failures.get();
        if (all.size() > before) {
            throw new AssertionError("A worker failed: " + all.get(before), all.get(before));
        }
    }

    /** Waits until the cluster is idle, if it can tell. A crash comes before a timeout. */
    public void awaitIdle(ILocalCluster cluster, Deadline deadline) throws InterruptedException {
        try {
            if (cluster instanceof LocalCluster local) {
                local.waitForIdle(Math.max(0, deadline.remainingMillis()));
            }
        } finally {
            check();
        }
    }
}
