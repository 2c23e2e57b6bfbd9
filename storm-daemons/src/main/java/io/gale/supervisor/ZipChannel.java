package io.gale.supervisor;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A zip file to read. Its reader keeps the whole directory in memory, so this claims heap for what it reads of that. */
final class ZipChannel implements SeekableByteChannel {
    /** An entry is read in five to seven pieces. */
    private static final int HEAP_PER_READ = 64;

    private final SeekableByteChannel file;
    private final HeapClaim heap;
    private boolean counting = true;

    ZipChannel(Path zip, HeapClaim heap) throws IOException {
        file = Files.newByteChannel(zip);
        this.heap = heap;
    }

    /** Ends the count, since the entries' contents only pass through. */
    void directoryIsRead() {
        counting = false;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (counting) {
            heap.add(HEAP_PER_READ + (long) into.remaining());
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
