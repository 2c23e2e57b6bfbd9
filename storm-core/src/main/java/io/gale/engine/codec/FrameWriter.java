package io.gale.engine.codec;

import com.esotericsoftware.kryo.io.Output;
import io.gale.engine.flow.Frame;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.RootIds;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Serializes tuples into one frame after another. One thread at a time uses it. */
public final class FrameWriter {
    private static final byte[] EMPTY = {};
    private static final int MAX_HEADER_BYTES = 40;
    /** A tag, and a length or a number. */
    private static final int MAX_PREFIX_BYTES = 9;

    private final ObjectCodec objects;
    private byte[] data = EMPTY;
    private int position;
    private int tupleStart;
    private int count;
    private long lastRoot;
    private int lastFrameBytes;

    public FrameWriter(ObjectCodec objects) {
        this.objects = objects;
    }

    /** Appends a tuple, or throws {@link BadValueException} and leaves the frame as it was. */
    public void write(
            Origin origin, int task, @Nullable Object[] values, long root, long edge, long @Nullable [] moreTrees) {
        tupleStart = position;
        try {
            writeHeader(origin, task, root, edge, moreTrees);
            writeVarInt(values.length);
            for (Object value : values) {
                writeValue(value, origin);
            }
        } catch (RuntimeException | Error e) {
            position = tupleStart;
            throw e;
        }
        lastRoot = root;
        count++;
    }

    /** The size of the frame so far. */
    public int bytes() {
        return position;
    }

    /** Closes the frame. Its array goes with it, so an idle writer holds no memory. */
    public Frame finish() {
        byte[] kept = position < data.length / 4 ? Arrays.copyOf(data, position) : data;
        Frame frame = new Frame(kept, position, count);
        lastFrameBytes = Math.min(position, Frame.FULL_BYTES);
        data = EMPTY;
        position = 0;
        count = 0;
        lastRoot = RootIds.NONE;
        return frame;
    }

    private void writeHeader(Origin origin, int task, long root, long edge, long @Nullable [] moreTrees) {
        reserve(MAX_HEADER_BYTES + (moreTrees == null ? 0 : Long.BYTES * moreTrees.length));
        writeVarInt(origin.id());
        if (root == RootIds.NONE) {
            writeVarInt((task << 2) | Wire.UNTRACKED);
        } else if (moreTrees == null && root == lastRoot) {
            writeVarInt((task << 2) | Wire.SAME_TREE);
            writeLong(edge);
        } else {
            writeVarInt((task << 2) | (moreTrees == null ? Wire.ONE_TREE : Wire.SEVERAL_TREES));
            writeLong(root);
            writeLong(edge);
            if (moreTrees != null) {
                writeVarInt(moreTrees.length);
                for (long id : moreTrees) {
                    writeLong(id);
                }
            }
        }
    }

    private void writeValue(@Nullable Object value, Origin origin) {
        reserve(MAX_PREFIX_BYTES);
        if (value == null) {
            data[position++] = Wire.NULL;
        } else if (!objects.tagsAllowed()) {
            writeObject(value, origin);
        } else if (value instanceof String text) {
            writeString(text, origin);
        } else if (value instanceof Long number) {
            if (number == number.intValue()) {
                writeTagged(Wire.SMALL_LONG, number.intValue());
            } else {
                data[position++] = Wire.FULL_LONG;
                writeLong(number);
            }
        } else if (value instanceof Integer number) {
            writeTagged(Wire.INTEGER, number);
        } else if (value instanceof Double number) {
            data[position++] = Wire.DOUBLE;
            writeLong(Double.doubleToRawLongBits(number));
        } else if (value instanceof Boolean flag) {
            data[position++] = flag ? Wire.TRUE : Wire.FALSE;
        } else if (value instanceof byte[] bytes) {
            data[position++] = Wire.BYTES;
            writeVarInt(bytes.length);
            append(bytes, bytes.length, value, origin);
        } else {
            writeObject(value, origin);
        }
    }

    @SuppressWarnings("deprecation") // This getBytes keeps each char's low byte, and is a plain copy for Latin-1.
    private void writeString(String text, Origin origin) {
        int length = text.length();
        boolean latin1 = isLatin1(text);
        data[position++] = latin1 ? Wire.LATIN1 : Wire.UTF16;
        writeVarInt(length);
        reserveFor(text, latin1 ? length : 2L * length, origin);
        if (latin1) {
            text.getBytes(0, length, data, position);
            position += length;
        } else {
            ByteBuffer.wrap(data, position, 2 * length).asCharBuffer().put(text);
            position += 2 * length;
        }
    }

    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }

    private void writeObject(Object value, Origin origin) {
        Output written = objects.write(value, origin);
        writeTagged(Wire.KRYO, written.position());
        append(written.getBuffer(), written.position(), value, origin);
    }

    private void append(byte[] bytes, int length, Object value, Origin origin) {
        reserveFor(value, length, origin);
        System.arraycopy(bytes, 0, data, position, length);
        position += length;
    }

    private void writeTagged(byte tag, int number) {
        data[position] = tag;
        Wire.INT.set(data, position + 1, number);
        position += 1 + Integer.BYTES;
    }

    private void writeLong(long number) {
        Wire.LONG.set(data, position, number);
        position += Long.BYTES;
    }

    private void writeVarInt(int number) {
        int rest = number;
        while (rest >= 0x80) {
            data[position++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        data[position++] = (byte) rest;
    }

    private void reserveFor(Object value, long bytes, Origin origin) {
        if (position - tupleStart + bytes > Frame.MAX_TUPLE_BYTES) {
            throw new BadValueException(
                    "send",
                    value.getClass().toString(),
                    origin,
                    new IllegalArgumentException("a tuple may take " + (Frame.MAX_TUPLE_BYTES >> 20)
                            + " MB between workers. Send a reference to the data instead."));
        }
        reserve((int) bytes);
    }

    private void reserve(int bytes) {
        if (data.length - position < bytes) {
            // Guesses that this frame will be like the last, with room for the tuple that fills it.
            int wanted = Math.max(position + bytes, Math.max(position + position / 2, lastFrameBytes));
            data = Arrays.copyOf(data, wanted + wanted / 16 + 2 * MAX_HEADER_BYTES);
        }
    }
}
