package io.gale.engine.outbox;

import io.gale.engine.codec.AckFrames;
import io.gale.engine.codec.BadValueException;
import io.gale.engine.codec.TupleReader;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Routes;
import io.gale.engine.stats.Kind;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.RootIds;
import io.gale.engine.tuple.TrackedTuple;
import io.gale.topology.TaskRange;

/**
 * Passes on batches that were addressed to an executor which has since moved, to wherever their tasks now run.
 * They have been admitted once, so they are not held back again. Any thread may call.
 */
public final class Strays {
    private final Wiring wiring;
    private final Faults faults;
    private final Lanes lanes;
    private final TupleReader reader;

    public Strays(Wiring wiring, Routes routes, Faults faults) {
        this.wiring = wiring;
        this.faults = faults;
        // These lanes speak for every task, and so any may lend its name to them.
        lanes = new Lanes(wiring, 1, routes, faults, () -> {}, () -> {});
        lanes.overdraw(Long.MAX_VALUE);
        reader = new TupleReader(
                wiring.origins(),
                wiring.kryos(),
                wiring.frameCheck(),
                this::lose,
                (damage, task) -> faults.report(task, damage));
    }

    /** Must come before anything is forwarded because of the new routes. */
    public synchronized void reroute(Routes routes) {
        lanes.reroute(routes, this::forward);
    }

    /** Forwards what is in a batch. Its room is not given back. */
    public synchronized void forward(TaskRange addressee, Batch batch) {
        Kind kind = wiring.graph().kind(addressee);
        if (kind == Kind.BOLT) {
            reader.open(batch, addressee);
            forwardRest(reader);
            return;
        }
        Frame frame = (Frame) batch;
        for (int i = 0; i < frame.count(); i++) {
            long root = AckFrames.root(frame, i);
            int task = kind == Kind.ACKER
                    ? wiring.roots().ackerTask(root)
                    : wiring.roots().spoutTask(root);
            lanes.toTracker(task).add(AckFrames.kind(frame, i), root, AckFrames.value(frame, i));
        }
        lanes.flush();
    }

    /** Forwards the tuples that a reader has yet to give. */
    public synchronized void forwardRest(TupleReader rest) {
        for (EngineTuple tuple = rest.next(); tuple != null; tuple = rest.next()) {
            TupleLane lane = lanes.toBolt(tuple.task());
            try {
                if (tuple instanceof TrackedTuple tracked) {
                    lane.add(
                            tuple.origin(),
                            tuple.task(),
                            tuple.values(),
                            tracked.root(0),
                            tracked.edge(0),
                            tracked.moreTrees());
                } else {
                    lane.add(tuple.origin(), tuple.task(), tuple.values(), RootIds.NONE, 0, null);
                }
            } catch (BadValueException e) {
                lose(tuple, e);
            }
        }
        lanes.flush();
    }

    private void lose(EngineTuple tuple, BadValueException error) {
        faults.report(tuple.task(), error);
        if (tuple instanceof TrackedTuple tracked) {
            for (int tree = 0; tree < tracked.trees(); tree++) {
                long root = tracked.root(tree);
                lanes.toTracker(wiring.roots().ackerTask(root)).add(AckKind.FAIL, root, tracked.edge(tree));
            }
        }
    }
}
