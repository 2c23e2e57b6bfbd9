package io.gale.engine.flow;

/**
 * What a worker tells its peers of one of its bolt executors, for their shuffle groupings.
 *
 * @param busy the share of its recent time that it spent working
 * @param demand tuples a second, for each of its tasks, that its own worker offers to its component; infinite if
 *     that worker's senders have had to wait for it
 */
public record ExecutorLoad(float busy, float demand) {
    public static final ExecutorLoad IDLE = new ExecutorLoad(0, 0);
}
