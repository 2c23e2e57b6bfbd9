package io.gale.engine.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.engine.codec.AckFrames;
import io.gale.engine.flow.Frame;
import io.gale.engine.outbox.Wirings;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.RootIds;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Tracks trees of a spout tuple and one child, while a steady number of later trees is open. */
@State(Scope.Thread)
public class AckerBenchmark {
    private static final int TREES = 256;
    private static final int ACKER = 1;
    private static final int SPOUT = 3;

    @Param({"1000", "100000"})
    public int open;

    private final RootIds roots = Wirings.spoutAndBolt(1, 1, 1).roots();
    private final AckFrames frames = new AckFrames(SPOUT);
    private final AckTable table = new AckTable();
    private long oldest = 1;
    private long completed;

    @Setup
    public void openTrees() {
        for (long tree = oldest; tree < oldest + open; tree++) {
            table.xor(root(tree), firstEdge(tree));
        }
    }

    @Benchmark
    @OperationsPerInvocation(TREES)
    public void track() {
        long end = oldest + TREES;
        for (long tree = oldest + open; tree < end + open; tree++) {
            frames.write(AckKind.INIT, root(tree), firstEdge(tree));
        }
        takeIn(frames.finish());
        for (long tree = oldest; tree < end; tree++) {
            frames.write(AckKind.ACK, root(tree), firstEdge(tree) ^ secondEdge(tree));
        }
        takeIn(frames.finish());
        for (long tree = oldest; tree < end; tree++) {
            frames.write(AckKind.ACK, root(tree), secondEdge(tree));
        }
        takeIn(frames.finish());
        oldest = end;
    }

    @TearDown
    public void check() {
        assertThat(completed).isEqualTo(oldest - 1);
        assertThat(table.size()).isEqualTo(open);
    }

    private void takeIn(Frame frame) {
        for (int i = 0; i < frame.count(); i++) {
            if (table.xor(AckFrames.root(frame, i), AckFrames.value(frame, i))) {
                completed++;
            }
        }
    }

    private long root(long tree) {
        return roots.root(SPOUT, ACKER, tree);
    }

    private static long firstEdge(long tree) {
        return 2 * tree;
    }

    private static long secondEdge(long tree) {
        return 2 * tree + 1;
    }
}
