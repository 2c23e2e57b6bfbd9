package io.gale.engine.flow;

import java.time.Duration;

/**
 * How many tuples may wait for a bolt, from how fast it has lately worked through them. A queue should be deep
 * enough to ride out a neighbour's pauses, and short enough that waiting in it adds little latency and never
 * uses up the message timeout. Only the executor's thread uses it.
 */
public final class QueueLimit {
    private static final double MEMORY_NANOS = 1e9;
    private static final double USUAL_WAIT_NANOS = 1e8;
    /** Slow bolts still get this many if the timeout allows, or one full queue would idle all its siblings. */
    private static final int COMFORTABLE = 128;

    private static final int LEAST = 2;
    /** The tuples that a bolt must work through for each place in its queue. */
    private static final double TUPLES_PER_PLACE = 8;

    private final int most;
    private final int stages;
    private double longestWaitNanos;
    private double tuples;
    private double nanos;
    private long seen;

    /** A tuple may have to wait in as many queues as the topology has {@code stages}, all within the timeout. */
    public QueueLimit(int most, Duration messageTimeout, int stages) {
        this.most = most;
        this.stages = stages;
        setTimeout(messageTimeout);
    }

    public void setTimeout(Duration messageTimeout) {
        longestWaitNanos = Math.max(USUAL_WAIT_NANOS, messageTimeout.toNanos() / Math.max(10.0, 4.0 * stages));
    }

    /** Takes in how long a batch took, time held back by its own receivers included, and returns the new limit. */
    public int after(int count, long tookNanos) {
        seen += count;
        tuples += count;
        nanos += Math.max(tookNanos, 1);
        if (nanos > MEMORY_NANOS) {
            tuples *= MEMORY_NANOS / nanos;
            nanos = MEMORY_NANOS;
        }
        double rate = tuples / nanos;
        double wanted = Math.max(rate * USUAL_WAIT_NANOS, Math.min(COMFORTABLE, rate * longestWaitNanos));
        // The first tuples are quick only because the queues behind this bolt are still empty. What they earn
        // compounds from each bolt to the one before it.
        double earned = Window.FIRST_LIMIT + seen / TUPLES_PER_PLACE;
        return (int) Math.min(most, Math.max(LEAST, Math.min(wanted, earned)));
    }
}
