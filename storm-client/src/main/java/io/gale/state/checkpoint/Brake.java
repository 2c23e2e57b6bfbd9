package io.gale.state.checkpoint;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.TopologyContext;

/**
 * Slows a task that holds too many acks, so that backpressure reaches the spouts. The task's thread owns it.
 *
 * <p>The task must not stop, since the checkpoint that frees its acks comes behind its input. Nor must it slow down at
 * once: queues shrink with a bolt's pace, and a long one would time out. So the pace halves every two seconds. If the
 * checkpoint spout's rounds stay away all the same, a queue is still too long, and the pace rises until one arrives.
 */
final class Brake {
    /** An ack that is held takes about 100 bytes, and those of one bolt get an eighth of the heap. */
    private static final int HEAP_PER_ACK = 800;

    /** Enough for the queues before a task, however small its heap. */
    private static final long LEAST_SPARE_INPUTS = 200_000;

    private static final long STEP_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final double SLOWDOWN_PER_STEP = Math.sqrt(2);
    private static final long LONGEST_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final long freeAcks;
    private final long patienceNanos;
    private boolean applied;
    private long roundAtNanos;
    private long stepAtNanos;
    private long inputsInStep;

    /** The time that each input is to take. */
    private long gapNanos;

    /** How many more inputs may be hurried. Rounds also stay away when their spout is gone. */
    private long spareInputs;

    /** Lets a task hold so many acks at full speed. A round is expected within {@code patience} of the last. */
    Brake(long freeAcks, Duration patience) {
        this.freeAcks = freeAcks;
        patienceNanos = patience.toNanos();
    }

    static Brake of(TopologyContext context, Duration patience) {
        long siblings = context.getThisWorkerTasks().stream()
                .filter(task -> context.getThisComponentId().equals(context.getComponentId(task)))
                .count();
        return new Brake(Runtime.getRuntime().maxMemory() / HEAP_PER_ACK / Math.max(1, siblings), patience);
    }

    void roundArrived(long nowNanos) {
        roundAtNanos = nowNanos;
    }

    /** Called after each input. Returns whether the task is being slowed. */
    boolean apply(int heldAcks) throws InterruptedException {
        if (heldAcks <= freeAcks) {
            applied = false;
        } else {
            TimeUnit.NANOSECONDS.sleep(pauseAt(System.nanoTime()));
        }
        return applied;
    }

    /** How long to pause after an input. Short pauses are saved up. */
    long pauseAt(long nowNanos) {
        if (!applied) {
            applied = true;
            spareInputs = Math.max(freeAcks, LEAST_SPARE_INPUTS);
            beginStep(nowNanos, 0);
        }
        inputsInStep++;
        boolean hurries = spareInputs > 0 && nowNanos - roundAtNanos > patienceNanos;
        spareInputs -= hurries ? 1 : 0;
        long elapsed = nowNanos - stepAtNanos;
        if (elapsed >= STEP_NANOS) {
            // A lull in the input must not make the next step a sudden one.
            long present = gapNanos > 0 ? gapNanos : elapsed / inputsInStep + 1;
            beginStep(nowNanos, hurries ? present / 2 : (long) Math.ceil(present * SLOWDOWN_PER_STEP));
            return gapNanos;
        }
        long ahead = inputsInStep * gapNanos - elapsed;
        return ahead < SHORTEST_PAUSE_NANOS ? 0 : ahead;
    }

    private void beginStep(long nowNanos, long gap) {
        stepAtNanos = nowNanos;
        inputsInStep = 1;
        gapNanos = Math.min(gap, LONGEST_GAP_NANOS);
    }
}
