package io.gale.cli.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.text.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/**
 * All that a command prints. Data goes to standard output, and words meant for a person to standard error. Text may
 * come from a topology, so none of it reaches the terminal as a control sequence.
 */
public final class Output {
    private final PrintWriter out;
    private final PrintWriter err;

    public Output(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    /** Returns the standard streams of this process. */
    public static Output standard() {
        return new Output(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8));
    }

    public void line(String text) {
        out.println(TerminalText.inert(text));
    }

    /** Prints one line of JSON. The escapes that make it inert are JSON's own, so a parser gets the exact text. */
    public void json(@Nullable Object value) {
        line(Json.write(value));
    }

    public void note(String text) {
        err.println(TerminalText.inert(text));
    }

    public void trace(Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        note(trace.toString().stripTrailing());
    }

    /** Returns whether the reader of standard output has gone, as {@code head} does. Endless commands then end. */
    public boolean isClosed() {
        return out.checkError();
    }

    /** Returns standard output unfiltered, for our own styled help. */
    public PrintWriter helpWriter() {
        return out;
    }
}
