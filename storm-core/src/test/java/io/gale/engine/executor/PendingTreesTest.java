package io.gale.engine.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.engine.executor.PendingTrees.Tree;
import io.gale.engine.flow.Inbox;
import io.gale.engine.flow.LocalDestination;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.flow.Window;
import io.gale.engine.stats.Meters;
import io.gale.engine.stats.OutputMeter;
import io.gale.engine.tuple.RootIds;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PendingTreesTest {
    private static final int SPOUT = 3;
    private static final OutputMeter METER = new Meters().output("default");

    private static PendingTrees withTwoAckers() {
        PendingTrees trees = new PendingTrees(new RootIds(TaskLayout.of(Map.of(TaskLayout.ACKER, 2, "spout", 1))));
        LocalDestination all = new LocalDestination(new TaskRange(1, 3), new Window(1, 1, 1), new Inbox(new Signal()));
        trees.chooseAckers(new Routes(3, Map.of(all, Routes.SAME_WORKER)));
        return trees;
    }

    @Property(seed = "1", tries = 50)
    void eachTreeIsFoundOnceByItsRootHoweverLongItStays(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 600) int mostOpen) {
        Random random = new Random(seed);
        PendingTrees trees = withTwoAckers();
        List<Tree> open = new ArrayList<>();
        Set<Long> roots = new HashSet<>();
        long closedRoot = RootIds.NONE;

        for (int id = 0; id < 3000; id++) {
            Tree tree = new Tree(SPOUT, id, METER, 0);
            assertThat(roots.add(trees.add(tree))).isTrue();
            assertThat(trees.remove(closedRoot)).isNull();
            open.add(tree);
            while (open.size() > mostOpen) {
                Collections.swap(open, random.nextInt(open.size()), open.size() - 1);
                Tree closing = open.remove(open.size() - 1);
                assertThat(trees.remove(closing.root)).isSameAs(closing);
                closedRoot = random.nextInt(100) == 0 ? closing.root : closedRoot;
            }
        }

        assertThat(trees.size()).isEqualTo(open.size());
        assertThat(new HashSet<>(trees.removeIf(tree -> true))).isEqualTo(new HashSet<>(open));
        assertThat(trees.size()).isZero();
    }
}
