package io.gale.supervisor;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Semaphore;

/**
 * The heap that one archive takes while it is unpacked. All archives share a third of the heap, so that neither one nor
 * several at once can exhaust the supervisor. For one thread.
 */
final class HeapClaim implements AutoCloseable {
    /** What is claimed is an estimate, and the objects may take half as much again. */
    static final int SHARE_BYTES =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 3);

    private static final Semaphore FREE = new Semaphore(SHARE_BYTES);

    private final String tooLarge;
    private int held;

    /** The share is used up. */
    static final class NoRoomException extends IOException {
        private static final long serialVersionUID = 1;

        NoRoomException(String message) {
            super(message);
        }
    }

    /** Takes the message for an archive that needs more than the whole share. */
    HeapClaim(String tooLarge) {
        this.tooLarge = tooLarge;
    }

    /** Only the first call waits for other archives. A later one could wait for one that waits for this. */
    void add(long bytes) throws IOException {
        if (bytes > SHARE_BYTES - held) {
            throw new NoRoomException(tooLarge);
        }
        if (held == 0) {
            await((int) bytes);
        } else if (!FREE.tryAcquire((int) bytes)) {
            throw new NoRoomException("Other archives take the supervisor's heap just now. This will be tried again.");
        }
        held += (int) bytes;
    }

    @Override
    public void close() {
        FREE.release(held);
        held = 0;
    }

    private static void await(int bytes) throws InterruptedIOException {
        try {
            FREE.acquire(bytes);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for other archives");
        }
    }
}
