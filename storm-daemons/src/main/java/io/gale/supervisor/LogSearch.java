package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.gale.cluster.LogRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One bounded stretch of a search through a log. It goes backwards, since the latest lines matter most. */
final class LogSearch {
    /** A longer line is searched as several. */
    static final int BLOCK_BYTES = 1 << 20;

    private static final int MAX_MATCHES = 100;
    private static final int SHOWN_EITHER_SIDE = 300;
    private static final Duration LONGEST = Duration.ofSeconds(2);

    private final Matcher wanted;
    private final List<LogRequest.Match> matches = new ArrayList<>();

    private LogSearch(String text) {
        wanted = Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher("");
    }

    static LogRequest.Answer run(FileChannel log, LogRequest request) throws IOException {
        LogSearch search = new LogSearch(requireNonNullElse(request.text(), ""));
        long deadline = System.nanoTime() + LONGEST.toNanos();
        long end = request.offset() < 0 ? log.size() : Math.min(request.offset(), log.size());
        byte[] block = new byte[(int) Math.min(BLOCK_BYTES, end)];
        while (end > 0 && !search.isFull() && deadline - System.nanoTime() > 0) {
            long start = Math.max(0, end - block.length);
            int length = (int) (end - start);
            if (log.read(ByteBuffer.wrap(block, 0, length), start) < length) {
                throw new IOException("It was emptied during the search.");
            }
            end = start + search.searchBack(block, length, start);
        }
        return request.found(search.matches, end);
    }

    /** Searches whole lines from the block's end, and returns where the last of them starts. */
    private int searchBack(byte[] block, int length, long blockOffset) {
        int end = length;
        while (end > 0 && !isFull()) {
            int start = end - 1;
            while (start > 0 && block[start - 1] != '\n') {
                start--;
            }
            if (start == 0 && blockOffset > 0 && end < length) {
                break; // The line may begin in the block before.
            }
            String line = new String(block, start, end - start, UTF_8);
            if (wanted.reset(line).find()) {
                String shown = line.substring(
                        Math.max(0, wanted.start() - SHOWN_EITHER_SIDE),
                        Math.min(line.length(), wanted.end() + SHOWN_EITHER_SIDE));
                matches.add(new LogRequest.Match(blockOffset + start, shown.stripTrailing()));
            }
            end = start;
        }
        return end;
    }

    private boolean isFull() {
        return matches.size() == MAX_MATCHES;
    }
}
