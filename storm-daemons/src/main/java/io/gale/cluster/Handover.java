package io.gale.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A lossless move from one assignment to the next, for a rebalance or because the scheduler wants it.
 *
 * <pre>
 * PREPARE -> PAUSE -> SWITCH -> RESUME -> DONE
 *    |         |
 *    +---------+----> CALLED_OFF
 * </pre>
 *
 * Each step is stored before any worker hears of it. Storing SWITCH is the point of no return.
 *
 * @param shape the topology's from SWITCH on
 * @param rebalance the number of the rebalance that it carries out, or 0
 * @param notes sentences for the operator: what cannot be had, and why it was called off
 * @param pauseMillis how long the spouts were paused, from RESUME on
 */
public record Handover(
        Step step,
        Assignment from,
        Assignment to,
        Shape shape,
        long rebalance,
        int waitSecs,
        List<String> notes,
        long pauseMillis) {

    /** Even {@code -w 0} drains for this long, if there is something to drain. */
    private static final long SHORTEST_DRAIN_MILLIS = 1_000;

    /** What every worker, old and new, is to do. */
    public enum Step {
        /** Start, and connect to the peers in both assignments. */
        PREPARE,
        /** Hold the spouts, and work off what is queued. */
        PAUSE,
        /** Route by the new assignment, and retire the executors that it removes. */
        SWITCH,
        /** Let the spouts go on. A worker with no executors left passes on what it still holds. */
        RESUME,
        DONE,
        CALLED_OFF
    }

    /** Returns a handover at its first step. */
    public static Handover begin(
            Assignment from, Assignment to, Shape shape, long rebalance, int waitSecs, List<String> notes) {
        return new Handover(Step.PREPARE, from, to, shape, rebalance, waitSecs, notes, 0);
    }

    /** Returns this at another step. */
    public Handover at(Step next) {
        return new Handover(next, from, to, shape, rebalance, waitSecs, notes, pauseMillis);
    }

    /** Returns this at RESUME, after a pause of that length. */
    public Handover resumedAfter(long millis) {
        return new Handover(Step.RESUME, from, to, shape, rebalance, waitSecs, notes, millis);
    }

    /** Returns this at CALLED_OFF. */
    public Handover calledOff(String why) {
        List<String> all = Stream.concat(notes.stream(), Stream.of(why)).toList();
        return new Handover(Step.CALLED_OFF, from, to, shape, rebalance, waitSecs, all, pauseMillis);
    }

    /** Returns whether steps remain. */
    public boolean isUnderWay() {
        return step != Step.DONE && step != Step.CALLED_OFF;
    }

    /** Returns how long PAUSE may last. */
    public long drainMillis() {
        return Math.max(SHORTEST_DRAIN_MILLIS, waitSecs * 1000L);
    }

    /** Returns the workers that only the new assignment has. */
    public List<AssignedWorker> joining() {
        return onlyIn(to, from);
    }

    /** Returns the workers that only the old assignment has. */
    public List<AssignedWorker> leaving() {
        return onlyIn(from, to);
    }

    private static List<AssignedWorker> onlyIn(Assignment one, Assignment other) {
        Set<Map.Entry<String, Integer>> slots =
                other.workers().stream().map(Handover::slotOf).collect(Collectors.toSet());
        return one.workers().stream()
                .filter(worker -> !slots.contains(slotOf(worker)))
                .toList();
    }

    private static Map.Entry<String, Integer> slotOf(AssignedWorker worker) {
        return Map.entry(worker.supervisorId(), worker.port());
    }
}
