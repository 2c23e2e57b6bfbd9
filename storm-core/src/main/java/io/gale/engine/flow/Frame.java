package io.gale.engine.flow;

/** A batch in bytes: serialized tuples if it is for a bolt, and packed acks if it is for an acker or a spout. */
public final class Frame extends Batch {
    /** The limit on one serialized tuple. */
    public static final int MAX_TUPLE_BYTES = 128 << 20;
    /** A frame is closed once it has this many bytes. */
    public static final int FULL_BYTES = 64 << 10;

    private final byte[] data;

    /** Takes over the first {@code length} bytes of the array. */
    public Frame(byte[] data, int length, int count) {
        super(count, length);
        this.data = data;
    }

    public byte[] data() {
        return data;
    }
}
