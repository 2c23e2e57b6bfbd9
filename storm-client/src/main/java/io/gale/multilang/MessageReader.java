package io.gale.multilang;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.multilang.NoOutputException;
import org.jspecify.annotations.Nullable;

/**
 * Picks the messages out of a child's standard output, to which its author and its libraries also print.
 *
 * <p>A message may span lines, and a stray print may hold braces or lack its line end. So the message is taken to be
 * the longest JSON object that closes at the last brace before {@code end}.
 */
public final class MessageReader {
    private static final int LONGEST_MESSAGE = 64 << 20;
    private static final int LONGEST_QUOTE = 500;

    private final LineReader lines;
    private final Consumer<String> strays;
    private final int limit;

    /** Gives {@code strays} each line that is no part of a message. */
    public MessageReader(InputStream output, Consumer<String> strays) {
        this(output, strays, LONGEST_MESSAGE);
    }

    MessageReader(InputStream output, Consumer<String> strays, int limit) {
        lines = new LineReader(output);
        this.strays = strays;
        this.limit = limit;
    }

    /**
     * Returns the next object that has this key.
     *
     * @throws IOException if what was meant as one is too long, or is not JSON
     */
    public Map<?, ?> next(String key) throws IOException, NoOutputException {
        while (true) {
            String text = readToEnd();
            Map<?, ?> message = extract(text, key);
            if (message != null) {
                return message;
            }
            if (text.contains('"' + key + '"')) {
                throw new IOException("this is not JSON: "
                        + text.substring(0, Math.min(text.length(), LONGEST_QUOTE))
                                .strip());
            }
            skip(text + "end");
        }
    }

    private String readToEnd() throws IOException, NoOutputException {
        StringBuilder text = new StringBuilder();
        while (true) {
            int room = limit - text.length();
            String line = lines.next(room);
            if (line == null) {
                skip(text.toString());
                throw new NoOutputException("The child's standard output has ended");
            } else if (line.length() >= room) {
                throw new IOException("a message may have at most " + limit + " characters");
            } else if (line.equals("end")) {
                return text.toString();
            } else if (text.isEmpty() && line.indexOf('{') < 0) {
                skip(line);
            } else {
                text.append(line).append('\n');
            }
        }
    }

    private @Nullable Map<?, ?> extract(String text, String key) {
        int end = text.lastIndexOf('}') + 1;
        // Most messages are one line. Trying that first saves a parse for each brace of a long print before it.
        Map<?, ?> inLastLine = extract(text, key, text.lastIndexOf('\n', end - 1) + 1, end);
        return inLastLine != null ? inLastLine : extract(text, key, 0, end);
    }

    private @Nullable Map<?, ?> extract(String text, String key, int from, int end) {
        for (int start = text.indexOf('{', from); start >= 0 && start < end; start = text.indexOf('{', start + 1)) {
            if (parse(text.substring(start, end)) instanceof Map<?, ?> object && object.containsKey(key)) {
                skip(text.substring(0, start));
                skip(text.substring(end));
                return object;
            }
        }
        return null;
    }

    private static @Nullable Object parse(String text) {
        try {
            return ChildJson.parse(text);
        } catch (IllegalArgumentException notJson) {
            return null;
        }
    }

    private void skip(String text) {
        if (!text.isBlank()) {
            text.lines().filter(line -> !line.isBlank()).forEach(strays);
        }
    }
}
