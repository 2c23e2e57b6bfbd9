package io.gale.engine.outbox;

import io.gale.engine.codec.AckFrames;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.tuple.AckKind;

/** A lane to an acker, or from an acker to a spout, near or far. */
final class AckLane extends Lane {
    private final AckFrames frames;

    AckLane(Destination destination, Lanes lanes, boolean yields, int sender) {
        super(destination, lanes, yields);
        frames = new AckFrames(sender);
    }

    /** Returns false if the message was folded into the one before. */
    boolean add(AckKind kind, long root, long value) {
        if (!frames.write(kind, root, value)) {
            return false;
        }
        if (count == 0) {
            open(2 * Long.BYTES);
        }
        added(false);
        return true;
    }

    @Override
    Batch seal() {
        return frames.finish();
    }
}
