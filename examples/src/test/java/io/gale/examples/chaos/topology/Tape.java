package io.gale.examples.chaos.topology;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file of timed numbers that any process may append to. An entry is one write, so a kill cannot tear it. */
public record Tape(String file) implements Serializable {
    private static final int ENTRY_BYTES = 2 * Long.BYTES;

    /** A number, and when it was written. */
    public record Entry(long number, long atMillis) {}

    /** Adds a number, with the time. */
    public void append(long number) {
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write(ByteBuffer.allocate(ENTRY_BYTES)
                    .putLong(number)
                    .putLong(System.currentTimeMillis())
                    .array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns how many entries there are. */
    public long size() {
        return Path.of(file).toFile().length() / ENTRY_BYTES;
    }

    /** Returns the entries from an index on. */
    public List<Entry> from(long index) {
        if (!Files.exists(Path.of(file))) {
            return List.of();
        }
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact((size() - index) * ENTRY_BYTES));
        try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
            in.seek(index * ENTRY_BYTES);
            in.readFully(bytes.array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<Entry> entries = new ArrayList<>();
        while (bytes.hasRemaining()) {
            entries.add(new Entry(bytes.getLong(), bytes.getLong()));
        }
        return entries;
    }

    /** Returns the latest number, or 0 if there is none. */
    public long last() {
        long size = size();
        return size == 0 ? 0 : from(size - 1).get(0).number();
    }
}
