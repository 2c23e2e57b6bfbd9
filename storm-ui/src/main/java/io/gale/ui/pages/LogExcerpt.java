package io.gale.ui.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.generated.LogChunk;
import java.util.ArrayList;
import java.util.List;

/**
 * Whole lines from a stretch of a log. The next page begins at {@code end} and the one before ends at {@code start}, so
 * paging shows each line once. Only a line that is longer than a page is cut.
 */
public record LogExcerpt(List<Line> lines, long start, long end, long fileSize) {
    static final LogExcerpt EMPTY = new LogExcerpt(List.of(), 0, 0, 0);

    /**
     * A line and where it starts.
     *
     * @param level "error", "warn" or "debug" if the event that it belongs to is one, or else "info"
     */
    public record Line(long offset, String text, String level) {}

    /**
     * Splits what was read.
     *
     * @param startsALine whether it is known to begin where a line does
     */
    static LogExcerpt of(LogChunk chunk, boolean startsALine) {
        byte[] bytes = chunk.get_data();
        long offset = chunk.get_offset();
        int from = 0;
        int to = bytes.length;
        if (!startsALine && offset > 0 && endOfLine(bytes, 0) < to) {
            from = endOfLine(bytes, 0);
        }
        List<Line> lines = new ArrayList<>();
        String level = "info";
        for (int start = from, end; start < to; start = end) {
            end = endOfLine(bytes, start);
            if (bytes[end - 1] != '\n' && offset + end < chunk.get_file_size() && start > from) {
                to = start;
                break;
            }
            String text = new String(bytes, start, end - start, UTF_8).replaceFirst("\\r?\\n\\z", "");
            level = levelOf(text, level);
            lines.add(new Line(offset + start, text, level));
        }
        return new LogExcerpt(lines, offset + from, offset + to, chunk.get_file_size());
    }

    private static int endOfLine(byte[] bytes, int start) {
        int at = start;
        while (at < bytes.length && bytes[at] != '\n') {
            at++;
        }
        return Math.min(bytes.length, at + 1);
    }

    /** An event's first line begins with its date. The others, such as a trace, have its level. */
    private static String levelOf(String line, String above) {
        if (line.isEmpty() || !Character.isDigit(line.charAt(0))) {
            return above;
        }
        if (line.contains(" [ERROR] ")) {
            return "error";
        }
        if (line.contains(" [WARN] ")) {
            return "warn";
        }
        return line.contains(" [DEBUG] ") || line.contains(" [TRACE] ") ? "debug" : "info";
    }
}
