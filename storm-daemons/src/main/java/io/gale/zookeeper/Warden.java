package io.gale.zookeeper;

import io.gale.cluster.Threads;
import io.gale.security.Keyring;
import java.io.Closeable;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has nodes locked anew soon after it starts, and after each change of the key, on a thread of its own. */
final class Warden implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Warden.class);

    private static final long RETRY_MILLIS = 5_000;

    private final Semaphore changes = new Semaphore(0);
    private final Round round;
    private final Thread thread;
    private volatile boolean closed;

    /** One pass over the nodes, which is repeated until it succeeds. */
    interface Round {
        /** Returns how many it changed. */
        int run() throws Exception;
    }

    Warden(Keyring keyring, Round round) {
        this.round = round;
        thread = Threads.start("zookeeper-locks", this::keep);
        keyring.follow(() -> !closed, changed -> changes.release());
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }

    private void keep() {
        String complaint = "";
        while (!closed) {
            try {
                changes.acquire();
                changes.drainPermits();
                int changed = round.run();
                if (changed > 0) {
                    LOG.info("Nodes in ZooKeeper that have been given the key in use: {}", changed);
                }
                complaint = "";
            } catch (Exception e) {
                if (!closed && !e.toString().equals(complaint)) {
                    LOG.warn("Cannot give ZooKeeper's nodes the key in use yet, and will try on: {}", e.toString());
                }
                complaint = e.toString();
                changes.release();
                Threads.pause(closed ? 0 : RETRY_MILLIS);
            }
        }
    }
}
