package io.gale.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Hands on each line of the UTF-8 written to it. The PrintStream around it does the locking. */
final class LineSplitter extends OutputStream {
    /** A longer line is handed on in pieces, so that a program that never ends one cannot fill the heap. */
    static final int MAX_LINE_BYTES = 64 * 1024;

    private static final int MAX_CONTINUATION_BYTES = 3;

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Consumer<String> lines;

    LineSplitter(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void write(int b) {
        if (b == '\n') {
            handOn();
            return;
        }
        boolean insideCharacter = (b & 0xC0) == 0x80;
        if (line.size() >= MAX_LINE_BYTES + (insideCharacter ? MAX_CONTINUATION_BYTES : 0)) {
            handOn();
        }
        line.write(b);
    }

    private void handOn() {
        String text = line.toString(UTF_8);
        line.reset();
        lines.accept(text.endsWith("\r") ? text.substring(0, text.length() - 1) : text);
    }
}
