package io.gale.supervisor;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A zip file to read. Its reader keeps the whole directory in memory, so this refuses one that would fill the heap. */
final class ZipChannel implements SeekableByteChannel {
    /** An entry is read in five to seven pieces. Its objects take about half as much again as is counted for it. */
    private static final int HEAP_PER_READ = 64;

    private final SeekableByteChannel file;
    private long heapLeft = Runtime.getRuntime().maxMemory() / 3;

    ZipChannel(Path zip) throws IOException {
        file = Files.newByteChannel(zip);
    }

    /** Ends the count, since the entries' contents only pass through. */
    void directoryIsRead() {
        heapLeft = Long.MAX_VALUE;
    }

    boolean isOverdrawn() {
        return heapLeft < 0;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        heapLeft -= HEAP_PER_READ + into.remaining();
        if (isOverdrawn()) {
            throw new IOException("The directory is too large");
        }
        return file.read(into);
    }

    @Override
    public long position() throws IOException {
        return file.position();
    }

    @Override
    public ZipChannel position(long position) throws IOException {
        file.position(position);
        return this;
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public boolean isOpen() {
        return file.isOpen();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public ZipChannel truncate(long size) {
        throw new NonWritableChannelException();
    }
}
