package io.gale.local;

import io.gale.engine.Engine;
import io.gale.engine.Stillness;
import io.gale.testing.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Waits until a local cluster has done all that it can before there is new input or time moves on. */
final class IdleWatch {
    /** A spout that still emits after this long is taken to be endless, and is not waited for. */
    private static final Duration PATIENCE_WITH_SPOUTS = Duration.ofSeconds(1);

    /** Once one has been, since a test may move time in many steps. */
    private static final Duration PATIENCE_WITH_ENDLESS_SPOUTS = Duration.ofMillis(20);

    /** Finds the engines of all topologies. */
    interface Engines {
        /** Returns nothing while a worker has yet to start, or to follow a command. */
        Optional<List<Engine>> find();
    }

    private final Engines engines;
    private volatile boolean endless;

    IdleWatch(Engines engines) {
        this.engines = engines;
    }

    /** Throws an {@link AssertionError} if the deadline comes first. */
    void await(Deadline deadline) throws InterruptedException {
        Duration patience = endless ? PATIENCE_WITH_ENDLESS_SPOUTS : PATIENCE_WITH_SPOUTS;
        List<Engine> watched = List.of();
        long startedNanos = 0;
        Stillness previous = null;
        Stillness whenPatienceEnded = null;
        while (true) {
            List<Engine> found = engines.find().orElse(null);
            if (found == null || !read(found).started()) {
                deadline.pause(() -> "the workers to start");
                watched = List.of();
                continue;
            }
            if (found.isEmpty()) {
                return;
            }
            if (!found.equals(watched)) {
                watched = found;
                startedNanos = System.nanoTime();
                previous = null;
                whenPatienceEnded = null;
                watched.forEach(Engine::nudge);
            }
            // Read twice, so that the counts include what the last executor to fall still has sent.
            boolean still = read(watched).still();
            Stillness now = read(watched);
            if (still && now.still()) {
                if (now.equals(previous)) {
                    endless = false;
                    return;
                }
                previous = now;
                watched.forEach(Engine::nudge);
            }
            if (whenPatienceEnded != null && now.spoutEmits() != whenPatienceEnded.spoutEmits()) {
                endless = true;
                return;
            }
            if (whenPatienceEnded == null && System.nanoTime() - startedNanos > patience.toNanos()) {
                whenPatienceEnded = now;
            }
            deadline.pause(() -> "the cluster to be idle: a spout or bolt is still at work");
        }
    }

    private static Stillness read(List<Engine> engines) {
        List<Stillness> all = engines.stream().map(Engine::stillness).toList();
        return new Stillness(
                all.stream().allMatch(Stillness::started),
                all.stream().allMatch(Stillness::still),
                all.stream().mapToLong(Stillness::received).sum(),
                all.stream().mapToLong(Stillness::spoutEmits).sum());
    }
}
