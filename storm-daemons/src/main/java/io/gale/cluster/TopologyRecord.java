package io.gale.cluster;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the cluster knows of a topology. It is one record, so that every change is atomic.
 *
 * @param revision grows with every write
 * @param killAtMillis when a killed topology is removed
 * @param assignment the one in force
 * @param handover the latest, which may be over
 * @param logLevels by logger
 * @param eventSampling null if event logging has never been asked for
 */
public record TopologyRecord(
        Submission submission,
        long revision,
        boolean active,
        @Nullable Long killAtMillis,
        Shape shape,
        @Nullable Rebalance rebalance,
        Assignment assignment,
        @Nullable Handover handover,
        Map<String, TimedLevel> logLevels,
        @Nullable EventSampling eventSampling) {

    /** Returns the record of a topology that was just submitted. */
    public static TopologyRecord submitted(Submission submission, Shape shape, boolean active) {
        return new TopologyRecord(submission, 0, active, null, shape, null, Assignment.NONE, null, Map.of(), null);
    }

    public String id() {
        return submission.id();
    }

    public String name() {
        return submission.name();
    }

    public boolean isKilled() {
        return killAtMillis != null;
    }

    /** Returns which emits are logged as events. */
    public EventSampling events() {
        return eventSampling == null ? EventSampling.NONE : eventSampling;
    }

    /** Returns the handover that is under way. */
    public Optional<Handover> moving() {
        return Optional.ofNullable(handover).filter(Handover::isUnderWay);
    }

    /** Returns every worker that is to run now. During a handover, those are the old ones and the new. */
    public List<AssignedWorker> workers() {
        return moving().map(move -> Stream.concat(move.to().workers().stream(), move.leaving().stream())
                        .toList())
                .orElse(assignment.workers());
    }

    /** Returns the shape that a worker launched now should have. */
    public Shape comingShape() {
        return moving().map(Handover::shape).orElse(shape);
    }

    /** Returns an epoch that no worker has heard of, not even through a handover that was called off. */
    public long freshEpoch() {
        return 1
                + Math.max(
                        assignment.epoch(), handover == null ? 0 : handover.to().epoch());
    }

    public TopologyRecord withRevision(long next) {
        return new TopologyRecord(
                submission,
                next,
                active,
                killAtMillis,
                shape,
                rebalance,
                assignment,
                handover,
                logLevels,
                eventSampling);
    }

    public TopologyRecord withActive(boolean next) {
        return new TopologyRecord(
                submission,
                revision,
                next,
                killAtMillis,
                shape,
                rebalance,
                assignment,
                handover,
                logLevels,
                eventSampling);
    }

    public TopologyRecord withKillAt(long next) {
        return new TopologyRecord(
                submission, revision, active, next, shape, rebalance, assignment, handover, logLevels, eventSampling);
    }

    public TopologyRecord withShape(Shape next) {
        return new TopologyRecord(
                submission,
                revision,
                active,
                killAtMillis,
                next,
                rebalance,
                assignment,
                handover,
                logLevels,
                eventSampling);
    }

    public TopologyRecord withRebalance(@Nullable Rebalance next) {
        return new TopologyRecord(
                submission,
                revision,
                active,
                killAtMillis,
                shape,
                next,
                assignment,
                handover,
                logLevels,
                eventSampling);
    }

    public TopologyRecord withAssignment(Assignment next) {
        return new TopologyRecord(
                submission, revision, active, killAtMillis, shape, rebalance, next, handover, logLevels, eventSampling);
    }

    public TopologyRecord withHandover(@Nullable Handover next) {
        return new TopologyRecord(
                submission,
                revision,
                active,
                killAtMillis,
                shape,
                rebalance,
                assignment,
                next,
                logLevels,
                eventSampling);
    }

    public TopologyRecord withLogLevels(Map<String, TimedLevel> next) {
        return new TopologyRecord(
                submission,
                revision,
                active,
                killAtMillis,
                shape,
                rebalance,
                assignment,
                handover,
                next,
                eventSampling);
    }

    public TopologyRecord withEventSampling(EventSampling next) {
        return new TopologyRecord(
                submission, revision, active, killAtMillis, shape, rebalance, assignment, handover, logLevels, next);
    }
}
