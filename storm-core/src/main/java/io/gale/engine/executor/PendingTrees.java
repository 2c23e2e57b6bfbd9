package io.gale.engine.executor;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.LongObjectCursor;
import io.gale.engine.flow.Routes;
import io.gale.engine.stats.OutputMeter;
import io.gale.engine.tuple.RootIds;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The open trees of one spout executor, by root. Guarded by its outbox's lock. */
final class PendingTrees {
    /** Consecutive trees go to the same acker, so that their acks share batches. */
    private static final int ROOTS_PER_TURN_SHIFT = 8;

    /** A tuple that awaits its callback. */
    static final class Tree {
        final int task;
        final Object messageId;
        final OutputMeter meter;
        final int bornAtBeat;
        int renewedAtBeat;
        boolean failed;
        /** How many trees this one's latency stands for; 0 if it is not timed. */
        int weight;

        long startNanos;

        Tree(int task, Object messageId, OutputMeter meter, int beat) {
            this.task = task;
            this.messageId = messageId;
            this.meter = meter;
            bornAtBeat = beat;
            renewedAtBeat = beat;
        }
    }

    private final RootIds roots;
    private final LongObjectHashMap<Tree> byRoot = new LongObjectHashMap<>();
    // Starts anywhere, so that acks still under way for an earlier instance of these tasks meet no tree.
    private long sequence = ThreadLocalRandom.current().nextLong();
    private int[] ackers = {};

    PendingTrees(RootIds roots) {
        this.roots = roots;
    }

    /** Prefers the ackers of this worker, so that a tree's start and its verdict never cross the network. */
    void chooseAckers(Routes routes) {
        List<Integer> near = roots.ackers().stream()
                .filter(task -> routes.distance(task) == Routes.SAME_WORKER)
                .toList();
        ackers = (near.isEmpty() ? roots.ackers() : near)
                .stream().mapToInt(Integer::intValue).toArray();
    }

    /** Adds a tree, and returns its root. */
    long add(Tree tree) {
        while (true) {
            sequence++;
            int acker = ackers.length == 1
                    ? ackers[0]
                    : ackers[Math.floorMod(sequence >> ROOTS_PER_TURN_SHIFT, ackers.length)];
            long root = roots.root(tree.task, acker, sequence);
            int index = byRoot.indexOf(root);
            if (!byRoot.indexExists(index)) {
                byRoot.indexInsert(index, root, tree);
                return root;
            }
        }
    }

    @Nullable
    Tree remove(long root) {
        return byRoot.remove(root);
    }

    void renew(long root, int beat) {
        Tree tree = byRoot.get(root);
        if (tree != null) {
            tree.renewedAtBeat = beat;
        }
    }

    /** Removes the trees that match, and returns them, those of each task and acker in the order of their emits. */
    List<Tree> removeIf(Predicate<Tree> doomed) {
        LongArrayList found = new LongArrayList();
        for (LongObjectCursor<Tree> entry : byRoot) {
            if (doomed.test(entry.value)) {
                found.add(entry.key);
            }
        }
        return Arrays.stream(found.toArray()).sorted().mapToObj(byRoot::remove).toList();
    }

    /** May be read without the lock, and is then a moment old at most. */
    int size() {
        return byRoot.size();
    }
}
