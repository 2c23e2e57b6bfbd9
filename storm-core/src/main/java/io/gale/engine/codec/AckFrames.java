package io.gale.engine.codec;

import io.gale.engine.flow.Frame;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.RootIds;
import java.util.Arrays;

/**
 * Packs messages about trees into frames, and reads them back. A frame is the sender's first task as an int, then
 * two longs for each message: its kind and root, and its value. One thread at a time writes.
 */
public final class AckFrames {
    private static final byte[] EMPTY = {};
    private static final int ENTRY_BYTES = 2 * Long.BYTES;

    private final int sender;
    private byte[] data = EMPTY;
    private int count;
    private int lastCount = 1;
    private long lastPacked;

    public AckFrames(int sender) {
        this.sender = sender;
    }

    /** Appends a message. Returns false if it was folded into the one before, as acks of one tree are. */
    public boolean write(AckKind kind, long root, long value) {
        long packed = kind.pack(root);
        int at = offset(count);
        if (packed == lastPacked) {
            Wire.LONG.set(data, at - Long.BYTES, value ^ (long) Wire.LONG.get(data, at - Long.BYTES));
            return false;
        }
        if (at + ENTRY_BYTES > data.length) {
            data = Arrays.copyOf(data, offset(Math.max(2 * count, lastCount)));
        }
        Wire.LONG.set(data, at, packed);
        Wire.LONG.set(data, at + Long.BYTES, value);
        lastPacked = packed;
        count++;
        return true;
    }

    /** Closes the frame, which must not be empty. */
    public Frame finish() {
        Wire.INT.set(data, 0, sender);
        Frame frame = new Frame(data, offset(count), count);
        data = EMPTY;
        lastCount = count;
        count = 0;
        lastPacked = RootIds.NONE;
        return frame;
    }

    /** Whether a frame has exactly the bytes of its count of messages. */
    static boolean isWhole(Frame frame) {
        return frame.bytes() == Integer.BYTES + (long) frame.count() * ENTRY_BYTES;
    }

    public static int sender(Frame frame) {
        return (int) Wire.INT.get(frame.data(), 0);
    }

    public static AckKind kind(Frame frame, int index) {
        return AckKind.of((long) Wire.LONG.get(frame.data(), offset(index)));
    }

    public static long root(Frame frame, int index) {
        return AckKind.root((long) Wire.LONG.get(frame.data(), offset(index)));
    }

    public static long value(Frame frame, int index) {
        return (long) Wire.LONG.get(frame.data(), offset(index) + Long.BYTES);
    }

    private static int offset(int index) {
        return Integer.BYTES + index * ENTRY_BYTES;
    }
}
