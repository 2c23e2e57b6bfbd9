package io.gale.engine.executor;

import io.gale.engine.flow.Routes;
import io.gale.engine.outbox.Router;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.RootIds;
import io.gale.engine.tuple.TrackedTuple;
import io.gale.task.Subtrees;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.storm.tuple.Tuple;

/**
 * The trees that one executor's bolt tasks have started. Ackers track them like a spout's, and send their verdicts as
 * tuples of {@link #verdicts}, since that is what a bolt's inbox takes. The executor's thread tells the outcomes.
 */
final class OpenSubtrees {
    private record Open(Subtrees.Outcome outcome, long generation) {}

    final Origin verdicts;

    private final Executor executor;
    private final RootIds roots;
    private final Map<Long, Open> byRoot = new ConcurrentHashMap<>();
    // Starts anywhere, so that verdicts for an earlier instance of these tasks meet no tree.
    private final AtomicLong sequence =
            new AtomicLong(ThreadLocalRandom.current().nextLong());
    private final AtomicLong generation = new AtomicLong();

    OpenSubtrees(Executor executor) {
        this.executor = executor;
        roots = executor.environment.wiring().roots();
        verdicts = executor.environment.wiring().origins().verdicts();
    }

    /** Leaves a task's view of them in its context, if anything can track them. */
    void offerTo(Task<?> task) {
        if (!roots.ackers().isEmpty()) {
            task.context().setTaskData(Subtrees.TASK_DATA, new OfTask(task.id()));
        }
    }

    /** Acts on a tuple of {@link #verdicts}. */
    void hear(EngineTuple verdict) {
        if (verdict.size() != 1 || !(verdict.getValue(0) instanceof Long packed)) {
            return;
        }
        long root = AckKind.root(packed);
        Open open = byRoot.remove(root);
        if (open == null) {
            return;
        }
        executor.watchdog.calling(verdict.task());
        switch (AckKind.of(packed)) {
            case ACK -> open.outcome().completed();
            case FAIL -> open.outcome().failed();
            case INIT, RESET_TIMEOUT -> {
                byRoot.put(root, new Open(open.outcome(), generation.get()));
                open.outcome().renewed();
            }
        }
    }

    /** Fails the trees that were there at the last aging, and not renewed since. */
    void age() {
        long current = generation.getAndIncrement();
        byRoot.forEach((root, open) -> {
            if (open.generation() < current) {
                byRoot.remove(root);
                open.outcome().failed();
            }
        });
    }

    int size() {
        return byRoot.size();
    }

    private final class OfTask implements Subtrees {
        private final int task;

        OfTask(int task) {
            this.task = task;
        }

        @Override
        public boolean isTracked(Tuple input) {
            return input instanceof EngineTuple
                    ? input instanceof TrackedTuple
                    : !input.getMessageId().getAnchors().isEmpty();
        }

        @Override
        public int spoutTreeLimit() {
            return executor.environment.treeLimit();
        }

        @Override
        public Tuple open(Outcome outcome) {
            long root = roots.root(task, acker(), sequence.incrementAndGet());
            byRoot.put(root, new Open(outcome, generation.get()));
            return TrackedTuple.inTrees(verdicts, task, new Object[0], new long[] {root, 0});
        }

        /** One of this worker if there is one, so that the verdict does not cross the network. */
        private int acker() {
            List<Integer> ackers = roots.ackers();
            Routes routes = executor.outbox.lock().routes();
            executor.outbox.unlock();
            for (int i = 0; i < ackers.size(); i++) {
                int acker = ackers.get((task + i) % ackers.size());
                if (routes.distance(acker) == Routes.SAME_WORKER) {
                    return acker;
                }
            }
            return ackers.get(task % ackers.size());
        }

        @Override
        public void close(Tuple anchor) {
            TrackedTuple top = (TrackedTuple) anchor;
            Router router = executor.outbox.lock();
            try {
                router.tellAckers(AckKind.INIT, top);
                top.settle();
            } finally {
                executor.outbox.finish();
            }
        }
    }
}
