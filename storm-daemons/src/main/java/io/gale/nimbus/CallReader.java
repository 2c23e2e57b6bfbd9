package io.gale.nimbus;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;

/**
 * Reads the frames of all of Nimbus's connections into one bounded share of the heap. Memory is taken as bytes arrive,
 * so a length that is only claimed costs none. Thread-safe.
 */
final class CallReader {
    /** A call's first piece is not counted, so that large calls cannot keep the small ones out. */
    static final int PIECE_BYTES = 8 << 10;

    private final Semaphore freeBytes;

    CallReader(int budgetBytes) {
        freeBytes = new Semaphore(budgetBytes);
    }

    /** One call's bytes, which count against the budget until it is closed. */
    final class Call implements AutoCloseable {
        private byte[] bytes = {};
        private int counted;

        byte[] bytes() {
            return bytes;
        }

        @Override
        public void close() {
            freeBytes.release(counted);
            counted = 0;
        }
    }

    /** The budget is used up. Waiting for it could deadlock calls that each hold a part. */
    static final class NoRoomException extends IOException {
        private static final long serialVersionUID = 1;
    }

    Call read(InputStream in, int length) throws IOException {
        Call call = new Call();
        try {
            ByteArrayOutputStream arrived = new ByteArrayOutputStream(0);
            byte[] piece = new byte[Math.min(length, PIECE_BYTES)];
            while (arrived.size() < length) {
                int wanted = Math.min(piece.length, length - arrived.size());
                if (in.readNBytes(piece, 0, wanted) < wanted) {
                    throw new EOFException("The call broke off");
                }
                if (arrived.size() > 0) {
                    if (!freeBytes.tryAcquire(wanted)) {
                        throw new NoRoomException();
                    }
                    call.counted += wanted;
                }
                arrived.write(piece, 0, wanted);
            }
            call.bytes = arrived.toByteArray();
            return call;
        } catch (IOException | RuntimeException e) {
            call.close();
            throw e;
        }
    }
}
