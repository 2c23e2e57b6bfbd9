package io.gale.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.generated.LogChunk;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.thrift.TException;

/** A position in one worker's log, which it reads a chunk at a time and gives out in whole lines. */
final class WorkerLog {
    /** Reads part of the file. A negative offset counts from its end. */
    interface Source {
        LogChunk read(long offset, int length) throws TException;
    }

    /** A line, with the time of the event that it is part of. Times sort as text. */
    record Line(String worker, String time, String text) {}

    static final int CHUNK_BYTES = 256 * 1024;
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3}");

    private final String worker;
    private final Source source;
    private final Queue<Line> lines = new ArrayDeque<>();
    private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
    private String time = "";
    private long offset;

    /** Where this round of reading stops, so that a busy log cannot keep the others waiting. Negative if unknown. */
    private long end = -1;

    WorkerLog(String worker, Source source) {
        this.worker = worker;
        this.source = source;
    }

    /** Moves to the start of the last {@code count} whole lines. */
    void skipToLast(int count) throws TException {
        long lineEnds = 0;
        offset = source.read(-1, 1).get_file_size();
        while (offset > 0) {
            long from = Math.max(0, offset - CHUNK_BYTES);
            byte[] bytes = source.read(from, (int) (offset - from)).get_data();
            for (int i = bytes.length - 1; i >= 0; i--) {
                if (bytes[i] == '\n' && ++lineEnds > count) {
                    offset = from + i + 1;
                    return;
                }
            }
            offset = from;
        }
    }

    /** Lets {@link #next} go on to what has been logged by now. */
    void beginRound() {
        end = -1;
    }

    /** Returns the next line of this round. */
    Optional<Line> next() throws TException {
        while (lines.isEmpty() && (end < 0 || offset < end)) {
            readChunk();
        }
        return Optional.ofNullable(lines.poll());
    }

    private void readChunk() throws TException {
        LogChunk chunk = source.read(offset, CHUNK_BYTES);
        boolean rolledOver = chunk.get_offset() < offset;
        if (rolledOver) {
            unfinished.reset();
        }
        byte[] bytes = chunk.get_data();
        offset = chunk.get_offset() + bytes.length;
        if (bytes.length == 0) {
            end = offset;
        } else if (end < 0 || rolledOver) {
            end = chunk.get_file_size();
        }
        for (byte b : bytes) {
            if (b == '\n') {
                finishLine();
            } else {
                unfinished.write(b);
            }
        }
    }

    private void finishLine() {
        String text = unfinished.toString(UTF_8);
        unfinished.reset();
        Matcher stamp = TIME.matcher(text);
        if (stamp.lookingAt()) {
            time = stamp.group();
        }
        lines.add(new Line(worker, time, text.endsWith("\r") ? text.substring(0, text.length() - 1) : text));
    }
}
