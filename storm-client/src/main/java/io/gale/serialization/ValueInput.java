package io.gale.serialization;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one value. Kryo allocates whatever a length claims before it reads, so this checks each length against
 * the bytes that are there: a wrong one fails its value, and not the JVM.
 */
public final class ValueInput extends Input {
    /**
     * The elements that a value may have beyond one for each of its bytes: a list of nulls takes no bytes for them, nor
     * does a queue for its capacity. As the entries of a hash set they would fill under half of the heap.
     */
    static final long ELEMENTS_WITHOUT_BYTES = Runtime.getRuntime().maxMemory() / 128;

    /** Shared by all the containers of the value, or each level of a nest could claim the same bytes again. */
    private long unclaimedElements;

    public ValueInput(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public ValueInput(byte[] bytes, int offset, int count) {
        super(bytes, offset, count);
        unclaimedElements = count + ELEMENTS_WITHOUT_BYTES;
    }

    /** Checks the size of a container whose elements may take no bytes. Any other input is its maker's to bound. */
    static void claimRoom(Input input, int elements) {
        if (input instanceof ValueInput value) {
            value.unclaimedElements -= elements;
            if (elements < 0 || value.unclaimedElements < 0) {
                throw overclaim(elements, "which is more than its bytes and this heap allow");
            }
        }
    }

    /** Checks the size of a container whose elements take a byte each at least. */
    static void claimElements(Input input, int elements) {
        if (input instanceof ValueInput value) {
            claimRoom(value, value.backed(elements, 1));
        }
    }

    /** Checks the length that comes next, as Kryo writes it for an array, and leaves it to be read. */
    static void claimArray(Input input) {
        if (input instanceof ValueInput value) {
            int start = value.position;
            int lengthOrNull = value.readVarInt(true);
            if (lengthOrNull != 0) {
                claimElements(value, lengthOrNull - 1);
            }
            value.position = start;
        }
    }

    @Override
    public @Nullable String readString() {
        checkString();
        return super.readString();
    }

    @Override
    public @Nullable StringBuilder readStringBuilder() {
        checkString();
        return super.readStringBuilder();
    }

    @Override
    public byte[] readBytes(int length) {
        return super.readBytes(backed(length, Byte.BYTES));
    }

    @Override
    public boolean[] readBooleans(int length) {
        return super.readBooleans(backed(length, Byte.BYTES));
    }

    @Override
    public short[] readShorts(int length) {
        return super.readShorts(backed(length, Short.BYTES));
    }

    @Override
    public char[] readChars(int length) {
        return super.readChars(backed(length, Character.BYTES));
    }

    @Override
    public int[] readInts(int length) {
        return super.readInts(backed(length, Integer.BYTES));
    }

    @Override
    public int[] readInts(int length, boolean optimizePositive) {
        return super.readInts(backed(length, 1), optimizePositive);
    }

    @Override
    public long[] readLongs(int length) {
        return super.readLongs(backed(length, Long.BYTES));
    }

    @Override
    public long[] readLongs(int length, boolean optimizePositive) {
        return super.readLongs(backed(length, 1), optimizePositive);
    }

    @Override
    public float[] readFloats(int length) {
        return super.readFloats(backed(length, Float.BYTES));
    }

    @Override
    public double[] readDoubles(int length) {
        return super.readDoubles(backed(length, Double.BYTES));
    }

    /** A short ASCII string has no length. Any other begins with a flagged one, which is 0 for null. */
    private void checkString() {
        if (readVarIntFlag()) {
            int start = position;
            int lengthOrNull = readVarIntFlag(true);
            if (lengthOrNull != 0) {
                backed(lengthOrNull - 1, 1);
            }
            position = start;
        }
    }

    private int backed(int length, int leastBytesEach) {
        if (length < 0 || (long) length * leastBytesEach > limit - position) {
            throw overclaim(length, "but only " + (limit - position) + " bytes are left");
        }
        return length;
    }

    static KryoException overclaim(long length, String why) {
        return new KryoException("The value claims a length of " + length + ", " + why
                + ". It is damaged, or a serializer does not read exactly what it writes.");
    }
}
