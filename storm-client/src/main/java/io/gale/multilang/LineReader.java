package io.gale.multilang;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads lines of UTF-8. Unlike a {@code BufferedReader}, it cannot be made to fill the heap with one of them. */
final class LineReader {
    private final Reader in;
    private final char[] buffer = new char[8192];
    private int position;
    private int filled;

    LineReader(InputStream in) {
        this.in = new InputStreamReader(in, UTF_8);
    }

    /** Returns the next line without its LF or CRLF, or its next {@code limit} characters; null at the end. */
    @Nullable
    String next(int limit) throws IOException {
        StringBuilder line = new StringBuilder();
        while (line.length() < limit) {
            if (position >= filled) {
                position = 0;
                filled = in.read(buffer);
                if (filled < 0) {
                    return line.isEmpty() ? null : line.toString();
                }
            }
            char next = buffer[position++];
            if (next == '\n') {
                boolean crlf = !line.isEmpty() && line.charAt(line.length() - 1) == '\r';
                return line.substring(0, line.length() - (crlf ? 1 : 0));
            }
            line.append(next);
        }
        return line.toString();
    }
}
