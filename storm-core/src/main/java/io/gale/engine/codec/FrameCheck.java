package io.gale.engine.codec;

import io.gale.engine.flow.Frame;
import io.gale.engine.graph.Graph;
import io.gale.engine.stats.Kind;
import io.gale.engine.tuple.RootIds;
import io.gale.topology.TaskRange;

/**
 * Checks the ids that come from another worker against the topology, since the engine uses them as indexes. Each
 * method throws {@link DamagedFrameException}. Immutable.
 */
public final class FrameCheck {
    private final Graph graph;
    private final RootIds roots;
    private final boolean[] startsTrees;

    public FrameCheck(Graph graph, RootIds roots) {
        this.graph = graph;
        this.roots = roots;
        startsTrees = new boolean[graph.layout().taskCount() + 1];
        for (int task = 1; task < startsTrees.length; task++) {
            startsTrees[task] = graph.kind(graph.layout().componentOf(task)) != Kind.ACKER;
        }
    }

    /** Checks that some placement could give these tasks to one executor. */
    public void executor(TaskRange tasks) {
        if (!isTask(tasks.first())
                || !isTask(tasks.last())
                || !graph.layout()
                        .componentOf(tasks.first())
                        .equals(graph.layout().componentOf(tasks.last()))) {
            throw new DamagedFrameException("no executor has the tasks " + tasks);
        }
    }

    /** Checks all of a frame of acks. Tuples are checked as they are read. */
    public void onArrival(TaskRange addressee, Frame frame) {
        executor(addressee);
        boolean acks = graph.kind(addressee) != Kind.BOLT;
        if (frame.count() < 1 || frame.count() > frame.bytes() || (acks && !AckFrames.isWhole(frame))) {
            throw new DamagedFrameException("it claims " + frame.count() + " entries in " + frame.bytes() + " bytes");
        }
        if (acks) {
            if (!isTask(AckFrames.sender(frame))) {
                throw new DamagedFrameException("no task can have sent it");
            }
            for (int i = 0; i < frame.count(); i++) {
                root(AckFrames.root(frame, i));
            }
        }
    }

    void root(long root) {
        int spout = roots.spoutTask(root);
        if (root < 0 || !isTask(spout) || !startsTrees[spout] || !roots.hasAcker(root)) {
            throw new DamagedFrameException("no tree has the root " + root);
        }
    }

    private boolean isTask(int task) {
        return task >= 1 && task < startsTrees.length;
    }
}
