package io.gale.examples.benchmark.meter;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** An array of longs in a mapped file. One thread writes each; any process may read it. */
final class Cells {
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer bytes;

    Cells(Path path, int count) {
        try (FileChannel file = FileChannel.open(path, CREATE, READ, WRITE)) {
            bytes = file.map(FileChannel.MapMode.READ_WRITE, 0, (long) count * Long.BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long get(int index) {
        return (long) LONGS.getOpaque(bytes, index * Long.BYTES);
    }

    void set(int index, long value) {
        LONGS.setOpaque(bytes, index * Long.BYTES, value);
    }

    void add(int index, long amount) {
        set(index, get(index) + amount);
    }
}
