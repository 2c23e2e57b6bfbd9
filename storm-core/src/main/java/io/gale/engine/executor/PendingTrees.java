package io.gale.engine.executor;

import io.gale.engine.flow.Routes;
import io.gale.engine.stats.OutputMeter;
import io.gale.engine.tuple.RootIds;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The open trees of one spout executor. The low bits of a root are its tree's place in a ring, so nothing is hashed
 * and verdicts walk through memory in order. A sequence number whose place is taken is passed over. Guarded by the
 * outbox's lock.
 */
final class PendingTrees {
    /** Consecutive trees go to the same acker, so that their acks share batches. */
    private static final int ROOTS_PER_TURN_SHIFT = 8;

    private static final int FEWEST_PLACES = 64;

    /** A tuple that awaits its callback. */
    static final class Tree {
        final int task;
        final Object messageId;
        final OutputMeter meter;
        final int bornAtBeat;
        long root;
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
    private @Nullable Tree[] ring = new Tree[FEWEST_PLACES];
    private int size;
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
        if (2 * size >= ring.length) {
            grow();
        }
        do {
            sequence++;
        } while (ring[placeOf(sequence)] != null);
        int acker =
                ackers.length == 1 ? ackers[0] : ackers[Math.floorMod(sequence >> ROOTS_PER_TURN_SHIFT, ackers.length)];
        tree.root = roots.root(tree.task, acker, sequence);
        ring[placeOf(sequence)] = tree;
        size++;
        return tree.root;
    }

    /** Roots that differ in their low bits still differ when one more bit counts. */
    private void grow() {
        List<Tree> trees = trees().toList();
        ring = new Tree[2 * ring.length];
        trees.forEach(tree -> ring[placeOf(tree.root)] = tree);
    }

    @Nullable
    Tree remove(long root) {
        Tree tree = find(root);
        if (tree != null) {
            ring[placeOf(root)] = null;
            size--;
        }
        return tree;
    }

    void renew(long root, int beat) {
        Tree tree = find(root);
        if (tree != null) {
            tree.renewedAtBeat = beat;
        }
    }

    /** Removes the trees that match, and returns them, those of each task and acker in the order of their emits. */
    List<Tree> removeIf(Predicate<Tree> doomed) {
        List<Tree> found = trees().filter(doomed)
                .sorted(Comparator.comparingLong(tree -> tree.root))
                .toList();
        found.forEach(tree -> remove(tree.root));
        return found;
    }

    /** May be read without the lock, and is then a moment old at most. */
    int size() {
        return size;
    }

    private @Nullable Tree find(long root) {
        Tree tree = ring[placeOf(root)];
        return tree != null && tree.root == root ? tree : null;
    }

    private int placeOf(long root) {
        return (int) root & (ring.length - 1);
    }

    private Stream<Tree> trees() {
        return Arrays.stream(ring).filter(Objects::nonNull);
    }
}
