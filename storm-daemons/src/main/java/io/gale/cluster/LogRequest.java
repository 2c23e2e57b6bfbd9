package io.gale.cluster;

import java.nio.ByteBuffer;

/**
 * A client's wish to read a part of a worker's log. It names no path.
 *
 * @param offset from the end, if negative
 */
public record LogRequest(String id, String topologyId, int port, long offset, int length) {
    /** The most that one answer holds. */
    public static final int MAX_BYTES = 256 * 1024;

    /**
     * A supervisor's answer.
     *
     * @param problem why the log cannot be read, or empty
     */
    public record Answer(String id, ByteBuffer data, long offset, long fileSize, String problem) {}
}
