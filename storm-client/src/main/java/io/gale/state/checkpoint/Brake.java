package io.gale.state.checkpoint;

import java.util.concurrent.TimeUnit;
import org.apache.storm.task.TopologyContext;

/**
 * Slows a task that holds too many acks, so that backpressure reaches the spouts. The task's thread owns it.
 *
 * <p>The task must not stop, since the checkpoint that frees its acks comes behind its input. Nor must it slow down at
 * once: queues shrink with a bolt's pace, and a long one would time out. So the pace halves every two seconds.
 */
final class Brake {
    /** An ack that is held takes about 100 bytes, and those of one bolt get an eighth of the heap. */
    private static final int HEAP_PER_ACK = 800;

    private static final double HALF_LIFE_NANOS = 2e9;
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final long freeAcks;
    private boolean applied;
    private long appliedAtNanos;
    private long resumedAtNanos;
    private double owedNanos;

    /** Lets a task hold so many acks at full speed. */
    Brake(long freeAcks) {
        this.freeAcks = freeAcks;
    }

    static Brake of(TopologyContext context) {
        long siblings = context.getThisWorkerTasks().stream()
                .filter(task -> context.getThisComponentId().equals(context.getComponentId(task)))
                .count();
        return new Brake(Runtime.getRuntime().maxMemory() / HEAP_PER_ACK / Math.max(1, siblings));
    }

    /** Called after each input. */
    void apply(int heldAcks) throws InterruptedException {
        if (heldAcks <= freeAcks) {
            applied = false;
            return;
        }
        long pause = pauseAt(System.nanoTime());
        if (pause > 0) {
            TimeUnit.NANOSECONDS.sleep(pause);
            resumeAt(System.nanoTime());
        }
    }

    /** How long to pause after an input, in proportion to the time that it took. Short pauses are saved up. */
    long pauseAt(long nowNanos) {
        if (!applied) {
            applied = true;
            appliedAtNanos = nowNanos;
            owedNanos = 0;
        }
        double halvings = Math.min(Integer.SIZE, (nowNanos - appliedAtNanos) / HALF_LIFE_NANOS);
        owedNanos += (nowNanos - resumedAtNanos) * (Math.pow(2, halvings) - 1);
        resumedAtNanos = nowNanos;
        return owedNanos < SHORTEST_PAUSE_NANOS ? 0 : Math.min((long) owedNanos, LONGEST_PAUSE_NANOS);
    }

    void resumeAt(long nowNanos) {
        resumedAtNanos = nowNanos;
        owedNanos = 0;
    }
}
