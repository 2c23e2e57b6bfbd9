package io.gale.engine.codec;

import com.esotericsoftware.kryo.Kryo;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.TupleBatch;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.Origins;
import io.gale.engine.tuple.RootIds;
import io.gale.topology.TaskRange;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the tuples out of a batch of either kind, one at a time. One thread at a time uses it. */
public final class TupleReader {
    private static final byte[] EMPTY = {};

    private final Origins origins;
    private final Supplier<Kryo> kryos;
    private final FrameCheck check;
    private final BiConsumer<EngineTuple, BadValueException> unreadable;
    private final ObjIntConsumer<DamagedFrameException> damaged;
    private @Nullable ObjectCodec objects;

    private @Nullable TupleBatch tuples;
    private byte[] data = EMPTY;
    private TaskRange addressee = new TaskRange(0, 0);
    private int position;
    private int remaining;
    private long lastRoot;

    /**
     * A tuple with a value that cannot be read is given to {@code unreadable}, and passed over. The rest of a frame that
     * makes no sense is dropped, and {@code damaged} hears of it, with the first task that it was for.
     */
    public TupleReader(
            Origins origins,
            Supplier<Kryo> kryos,
            FrameCheck check,
            BiConsumer<EngineTuple, BadValueException> unreadable,
            ObjIntConsumer<DamagedFrameException> damaged) {
        this.origins = origins;
        this.kryos = kryos;
        this.check = check;
        this.unreadable = unreadable;
        this.damaged = damaged;
    }

    public void open(Batch batch, TaskRange addressee) {
        this.addressee = addressee;
        tuples = batch instanceof TupleBatch local ? local : null;
        data = batch instanceof Frame frame ? frame.data() : EMPTY;
        position = 0;
        remaining = batch.count();
    }

    /** The next tuple, or null at the end of the batch. */
    public @Nullable EngineTuple next() {
        while (remaining > 0) {
            remaining--;
            EngineTuple tuple = tuples != null ? tuples.get(position++) : decodeOrDrop();
            if (tuple != null) {
                return tuple;
            }
        }
        tuples = null;
        data = EMPTY;
        return null;
    }

    private @Nullable EngineTuple decodeOrDrop() {
        try {
            return decode();
        } catch (IndexOutOfBoundsException e) {
            drop(new DamagedFrameException("it ends early, or names no stream"));
        } catch (DamagedFrameException e) {
            drop(e);
        }
        return null;
    }

    private void drop(DamagedFrameException damage) {
        remaining = 0;
        damaged.accept(damage, addressee.first());
    }

    private @Nullable EngineTuple decode() {
        Origin origin = origins.byId(readVarInt());
        int address = readVarInt();
        if (!addressee.contains(address >>> 2)) {
            throw new DamagedFrameException("it has a tuple for task " + (address >>> 2));
        }
        int tracking = address & 3;
        if (tracking != Wire.SAME_TREE) {
            lastRoot = tracking == Wire.UNTRACKED ? RootIds.NONE : readRoot();
        }
        long edge = tracking == Wire.UNTRACKED ? 0 : readLong();
        long[] moreTrees = tracking == Wire.SEVERAL_TREES ? readTrees() : null;

        @Nullable Object[] values = new Object[readLength(1)];
        BadValueException fault = null;
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = readValue(origin);
            } catch (BadValueException e) {
                fault = e;
            }
        }
        EngineTuple tuple = EngineTuple.of(origin, address >>> 2, values, lastRoot, edge, moreTrees);
        if (fault != null) {
            unreadable.accept(tuple, fault);
            return null;
        }
        return tuple;
    }

    private @Nullable Object readValue(Origin origin) {
        byte tag = data[position++];
        return switch (tag) {
            case Wire.NULL -> null;
            case Wire.LATIN1 -> readLatin1();
            case Wire.UTF16 -> {
                int bytes = 2 * readLength(2);
                yield ByteBuffer.wrap(data, skip(bytes), bytes).asCharBuffer().toString();
            }
            case Wire.SMALL_LONG -> Long.valueOf(readInt());
            case Wire.FULL_LONG -> Long.valueOf(readLong());
            case Wire.INTEGER -> Integer.valueOf(readInt());
            case Wire.DOUBLE -> Double.valueOf(Double.longBitsToDouble(readLong()));
            case Wire.FALSE -> false;
            case Wire.TRUE -> true;
            case Wire.BYTES -> {
                int start = skip(readLength(1));
                yield Arrays.copyOfRange(data, start, position);
            }
            case Wire.KRYO -> readObject(origin);
            default -> throw new DamagedFrameException("it has a value with tag " + tag);
        };
    }

    @SuppressWarnings("deprecation") // This constructor is a plain copy, and small enough to be inlined.
    private String readLatin1() {
        int length = readLength(1);
        return new String(data, 0, skip(length), length);
    }

    private @Nullable Object readObject(Origin origin) {
        if (objects == null) {
            objects = new ObjectCodec(kryos);
        }
        int length = checked(readInt(), 1);
        return objects.read(data, skip(length), length, origin);
    }

    private long[] readTrees() {
        long[] trees = new long[readLength(Long.BYTES)];
        Arrays.setAll(trees, at -> at % 2 == 0 ? readRoot() : readLong());
        return trees;
    }

    private long readRoot() {
        long root = readLong();
        check.root(root);
        return root;
    }

    private int readLength(int bytesEach) {
        return checked(readVarInt(), bytesEach);
    }

    private int checked(int length, int bytesEach) {
        if (length < 0 || (long) length * bytesEach > data.length - position) {
            throw new DamagedFrameException("it has a length of " + length);
        }
        return length;
    }

    private int readVarInt() {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = data[position++];
            number |= (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    private int readInt() {
        return (int) Wire.INT.get(data, skip(Integer.BYTES));
    }

    private long readLong() {
        return (long) Wire.LONG.get(data, skip(Long.BYTES));
    }

    /** Steps over some bytes, and returns where they start. */
    private int skip(int bytes) {
        position += bytes;
        return position - bytes;
    }
}
