package io.gale.examples.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** This process's own standard error, which Maven shows even while it redirects {@code System.err}. */
final class Terminal {
    private static final PrintStream ERR = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

    private Terminal() {}

    static void println(String line) {
        ERR.println(line);
    }
}
