package io.gale.nimbus;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Handover;
import io.gale.cluster.Handover.Step;
import io.gale.cluster.Rebalance;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerStatus;
import io.gale.cluster.WorkerStatus.FinishedStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Decides when a {@link Handover} takes its next step. Pure. */
final class Handovers {
    /** For an executor that is stuck in user code, or in its cleanup. */
    private static final long RETIRE_MILLIS = 5_000;

    /** For a leaving worker to pass on the tuples that it still holds. The spouts are running again by then. */
    private static final long PASS_ON_MILLIS = 60_000;

    /** Workers end a pause that they hear no more of, so a long drain is polled at least this often. */
    private static final long REMIND_MILLIS = 2_000;

    private static final long NO_ACTIVITY = -1;

    private final TopologyRecord topology;
    private final Handover handover;
    private final Watch watch;
    private final Function<AssignedWorker, Sighting> sight;
    private final long now;

    /**
     * What the leader remembers of a handover without storing it.
     *
     * @param since when the wait for this step began
     * @param poll the latest, which was posted at {@code polledAt}
     * @param firstCounted answers to earlier polls are out of date. Later polls only remind the workers
     * @param activity the workers' sum when all were last found quiet
     */
    record Watch(long since, long pausedAt, int poll, long polledAt, int firstCounted, long activity) {
        static Watch from(long now) {
            return new Watch(now, now, 0, now, 0, NO_ACTIVITY);
        }

        private Watch askedAgain(long now, long activityFound) {
            return new Watch(since, pausedAt, poll + 1, now, poll + 1, activityFound);
        }

        private Watch reminded(long now) {
            return new Watch(since, pausedAt, poll + 1, now, firstCounted, activity);
        }
    }

    record Outcome(TopologyRecord topology, Watch watch) {}

    /** Looks at a topology whose handover is under way. */
    Handovers(TopologyRecord topology, Watch watch, Function<AssignedWorker, Sighting> sight, long now) {
        this.topology = topology;
        this.handover = topology.moving().orElseThrow();
        this.watch = watch;
        this.sight = sight;
        this.now = now;
    }

    /** Returns a record as a new leader continues it. Workers end a pause that nobody leads, so that begins again. */
    static TopologyRecord inherited(TopologyRecord topology) {
        return topology.moving()
                .filter(handover -> handover.step() == Step.PAUSE)
                .map(handover -> topology.withHandover(handover.calledOff("The leading Nimbus changed.")))
                .orElse(topology);
    }

    /** Returns the next state, which is the present one while there is nothing to do but wait. */
    Outcome advance(long launchMillis) {
        Optional<AssignedWorker> lost = first(topology.workers(), Sighting::lost);
        if (lost.isPresent() && (handover.step() == Step.PREPARE || handover.step() == Step.PAUSE)) {
            // A rebalance stays wanted, and is planned again on the slots that are left.
            return callOff(topology, "The worker at " + lost.get().address() + " was lost.");
        }
        return switch (handover.step()) {
            case PREPARE -> prepare(launchMillis);
            case PAUSE -> pause();
            case SWITCH ->
                awaited().isEmpty() || waited(RETIRE_MILLIS)
                        ? stepTo(topology, handover.resumedAfter(now - watch.pausedAt()))
                        : unchanged();
            case RESUME ->
                awaited().isEmpty() || waited(passOnMillis()) ? stepTo(topology, handover.at(Step.DONE)) : unchanged();
            case DONE, CALLED_OFF -> unchanged();
        };
    }

    /** Returns the workers that have yet to do their part of this step, and can be expected to. */
    List<AssignedWorker> awaited() {
        boolean switched = handover.step() == Step.SWITCH || handover.step() == Step.RESUME;
        return topology.workers().stream()
                .filter(worker -> {
                    Sighting seen = sight.apply(worker);
                    boolean excused = switched && (seen.lost() || seen.isDown());
                    return !excused
                            && seen.status()
                                    .map(WorkerStatus::finished)
                                    .filter(this::isThisStep)
                                    .isEmpty();
                })
                .toList();
    }

    private boolean isThisStep(FinishedStep finished) {
        return finished.epoch() == handover.to().epoch()
                && finished.step() == handover.step()
                && finished.poll() >= watch.firstCounted();
    }

    private Outcome prepare(long launchMillis) {
        if (awaited().isEmpty()) {
            return beginPause();
        }
        Optional<AssignedWorker> absent =
                first(handover.joining(), seen -> seen.status().isEmpty());
        if (absent.isEmpty()) {
            // Old workers that keep failing never connect, and this may be the rebalance that mends them.
            boolean hopeless =
                    first(handover.from().workers(), Sighting::isHopeless).isPresent();
            return hopeless || waited(launchMillis) ? beginPause() : unchanged();
        }
        Optional<AssignedWorker> failing = first(handover.joining(), Sighting::isHopeless);
        if (failing.isEmpty() && !waited(launchMillis)) {
            return unchanged();
        }
        AssignedWorker culprit = failing.orElse(absent.get());
        String why = "The new worker at " + culprit.address() + " did not start. "
                + sight.apply(culprit).problem();
        return callOff(withoutItsRebalance(), why.strip());
    }

    /** Drained means that two polls in a row find every worker quiet, and that no tuple moved between them. */
    private Outcome pause() {
        boolean allQuiet = awaited().isEmpty();
        long activity = activity();
        boolean hopeless = first(topology.workers(), Sighting::isHopeless).isPresent();
        if ((allQuiet && activity == watch.activity()) || hopeless || waited(handover.drainMillis())) {
            TopologyRecord switched =
                    withoutItsRebalance().withAssignment(handover.to()).withShape(handover.shape());
            return stepTo(switched, handover.at(Step.SWITCH));
        }
        if (allQuiet) {
            return new Outcome(topology, watch.askedAgain(now, activity));
        }
        return now - watch.polledAt() >= REMIND_MILLIS ? new Outcome(topology, watch.reminded(now)) : unchanged();
    }

    /** A lost worker is replaced only after the handover, and until then nothing can be passed on to it. */
    private long passOnMillis() {
        return first(handover.to().workers(), Sighting::lost).isPresent()
                ? RETIRE_MILLIS
                : Math.max(PASS_ON_MILLIS, handover.drainMillis());
    }

    private Outcome beginPause() {
        return new Outcome(topology.withHandover(handover.at(Step.PAUSE)), Watch.from(now));
    }

    private Outcome stepTo(TopologyRecord record, Handover next) {
        return new Outcome(record.withHandover(next), new Watch(now, watch.pausedAt(), 0, now, 0, NO_ACTIVITY));
    }

    private Outcome callOff(TopologyRecord record, String why) {
        return stepTo(record, handover.calledOff(why));
    }

    private Outcome unchanged() {
        return new Outcome(topology, watch);
    }

    /** A rebalance that was asked for since this handover began remains to be done. */
    private TopologyRecord withoutItsRebalance() {
        Rebalance wanted = topology.rebalance();
        return wanted != null && wanted.number() == handover.rebalance() ? topology.withRebalance(null) : topology;
    }

    private boolean waited(long millis) {
        return now - watch.since() >= millis;
    }

    private long activity() {
        return topology.workers().stream()
                .flatMap(worker -> sight.apply(worker).status().stream())
                .mapToLong(WorkerStatus::activity)
                .sum();
    }

    private Optional<AssignedWorker> first(List<AssignedWorker> workers, Predicate<Sighting> test) {
        return workers.stream().filter(worker -> test.test(sight.apply(worker))).findFirst();
    }
}
