package io.gale.engine.outbox;

import io.gale.engine.codec.FrameWriter;
import io.gale.engine.codec.ObjectCodec;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.Frame;
import io.gale.engine.tuple.Origin;
import org.jspecify.annotations.Nullable;

/** A lane to a bolt of another worker. Tuples are serialized as they are emitted, on the emitting thread. */
final class RemoteLane extends TupleLane {
    private final FrameWriter writer;

    RemoteLane(Destination destination, Lanes lanes, boolean yields, ObjectCodec objects) {
        super(destination, lanes, yields);
        writer = new FrameWriter(objects);
    }

    @Override
    void add(Origin origin, int task, @Nullable Object[] values, long root, long edge, long @Nullable [] moreTrees) {
        writer.write(origin, task, values, root, edge, moreTrees);
        if (count == 0) {
            open(writer.bytes());
        }
        added(writer.bytes() >= Frame.FULL_BYTES);
    }

    @Override
    Batch seal() {
        return writer.finish();
    }
}
