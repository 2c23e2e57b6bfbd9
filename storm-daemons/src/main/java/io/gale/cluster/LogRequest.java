package io.gale.cluster;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A client's wish to look at a worker's logs or threads. It names no path.
 *
 * @param offset where to read from, or to search back from; from the end, if negative
 * @param kind {@link Kind#READ} if null
 * @param file a name that {@link Kind#LIST} gives; {@link #WORKER_LOG} if null
 * @param text what to search for
 */
public record LogRequest(
        String id,
        String topologyId,
        int port,
        long offset,
        int length,
        @Nullable Kind kind,
        @Nullable String file,
        @Nullable String text) {

    /** The most that one read returns. */
    public static final int MAX_BYTES = 256 * 1024;

    /** The log that a worker writes now. */
    public static final String WORKER_LOG = "worker.log";

    /** What is wished for. */
    public enum Kind {
        READ,
        LIST,
        SEARCH,
        THREADS
    }

    /** One of a worker's logs. */
    public record File(String name, long size, long modifiedMillis) {}

    /** A line that was searched for, and where it starts. */
    public record Match(long offset, String line) {}

    /**
     * A supervisor's answer. Of the last three, it has the one that its request's kind calls for.
     *
     * @param offset where the data starts, or how far back a search went
     * @param problem why there is no answer, or empty
     */
    public record Answer(
            String id,
            ByteBuffer data,
            long offset,
            long fileSize,
            String problem,
            @Nullable List<File> files,
            @Nullable List<Match> matches,
            @Nullable String threads) {

        /** Returns about how much there is to send. */
        public int roughBytes() {
            return data.remaining()
                    + (threads == null ? 0 : threads.length())
                    + (matches == null
                            ? 0
                            : matches.stream()
                                    .mapToInt(match -> match.line.length())
                                    .sum());
        }
    }

    public Answer read(ByteBuffer data, long from, long fileSize) {
        return new Answer(id, data, from, fileSize, "", null, null, null);
    }

    public Answer listed(List<File> files) {
        return new Answer(id, ByteBuffer.allocate(0), 0, 0, "", files, null, null);
    }

    public Answer found(List<Match> matches, long searchedFrom) {
        return new Answer(id, ByteBuffer.allocate(0), searchedFrom, 0, "", null, matches, null);
    }

    public Answer dumped(String threads) {
        return new Answer(id, ByteBuffer.allocate(0), 0, 0, "", null, null, threads);
    }

    public Answer refused(String problem) {
        return new Answer(id, ByteBuffer.allocate(0), 0, 0, problem, null, null, null);
    }
}
