package io.gale.examples.wordcount;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of several UTF-8 files in turn. A long line comes in pieces, cut between words, so tuples stay small. */
final class Lines implements Closeable {
    static final int PIECE_CHARS = 4096;
    private static final int MAX_WORD_CHARS = 100_000;

    private final Iterator<String> files;
    private final StringBuilder line = new StringBuilder();
    private String file = "";
    private Reader reader = Reader.nullReader();

    Lines(List<String> files) {
        this.files = files.iterator();
    }

    /** Returns the next line that is not empty, or null after the last. */
    @Nullable
    String next() throws IOException {
        try {
            while (!readLine()) {
                if (!files.hasNext()) {
                    return null;
                }
                reader.close();
                file = files.next();
                reader = Files.newBufferedReader(Path.of(file));
            }
            return line.toString();
        } catch (CharacterCodingException e) {
            throw notText();
        }
    }

    private boolean readLine() throws IOException {
        line.setLength(0);
        for (int c = reader.read(); c >= 0; c = reader.read()) {
            if (c == 0) {
                throw notText();
            }
            if (c != '\n' && c != '\r') {
                line.append((char) c);
            } else if (!line.isEmpty()) {
                return true;
            }
            if (line.length() >= PIECE_CHARS && Words.isGap((char) c)) {
                return true;
            }
            if (line.length() > PIECE_CHARS + MAX_WORD_CHARS) {
                throw new IOException(file + " has over " + MAX_WORD_CHARS + " characters with no gap between words.");
            }
        }
        return !line.isEmpty();
    }

    private IOException notText() {
        return new IOException(file + " is not UTF-8 text. Save it as UTF-8, or convert it with iconv.");
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
