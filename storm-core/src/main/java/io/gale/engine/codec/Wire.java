package io.gale.engine.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The bytes of a frame of tuples. Numbers of fixed width are little-endian.
 *
 * <pre>
 * tuple = varint origin, varint (task * 4 + tracking), trees, varint count, value...
 * trees = nothing | root, edge | edge (the root of the tuple before) | root, edge, varint n, n more longs
 * value = tag, then what the tag says
 * </pre>
 */
final class Wire {
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    static final int UNTRACKED = 0;
    static final int ONE_TREE = 1;
    static final int SAME_TREE = 2;
    static final int SEVERAL_TREES = 3;

    static final byte NULL = 0;
    /** A varint length, and a byte for each char. */
    static final byte LATIN1 = 1;
    /** A varint length, and two bytes for each char, which unlike UTF-8 keeps a lone surrogate. */
    static final byte UTF16 = 2;

    static final byte SMALL_LONG = 3;
    static final byte FULL_LONG = 4;
    static final byte INTEGER = 5;
    static final byte DOUBLE = 6;
    static final byte FALSE = 7;
    static final byte TRUE = 8;
    static final byte BYTES = 9;
    /** An int length, by which a reader can step over a value that it fails on, and Kryo's bytes. */
    static final byte KRYO = 10;

    private Wire() {}
}
