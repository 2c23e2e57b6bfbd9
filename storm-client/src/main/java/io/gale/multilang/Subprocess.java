package io.gale.multilang;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gale.task.DaemonThreads;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A child as the system sees it. Its standard error is always being read, so that it never waits to write there. */
public final class Subprocess {
    private static final int TAIL_LINES = 20;
    private static final int LONGEST_LINE = 2_000;
    private static final long GRACE_MILLIS = 500;
    private static final long LAST_WORDS_MILLIS = 2_000;

    private final Process process;
    private final Tether tether;
    private final Thread errorReader;
    private final Deque<String> tail = new ArrayDeque<>(); // Guarded by itself.

    /**
     * Starts it.
     *
     * @param folder its working directory, or null for this process's
     * @param errorLines takes each line of its standard error, on a thread of its own
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing in that future can fail.
    public Subprocess(
            List<String> command, Map<String, String> variables, @Nullable File folder, Consumer<String> errorLines)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Tether.inOwnGroup(command)).directory(folder);
        builder.environment().putAll(variables);
        process = builder.start();
        try {
            tether = new Tether(process.pid());
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
        // What it leaves behind would hold its pipes open, and hide its death from whoever reads them.
        process.onExit().thenRun(tether::pull);
        errorReader = DaemonThreads.start("shell-" + process.pid() + "-stderr", () -> readErrors(errorLines));
    }

    public OutputStream input() {
        return process.getOutputStream();
    }

    public InputStream output() {
        return process.getInputStream();
    }

    public long pid() {
        return process.pid();
    }

    /** Empty while it runs. A signal shows as 128 plus its number. */
    public OptionalInt exitCode() {
        return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
    }

    /** The last lines of its standard error. */
    public String errorTail() {
        synchronized (tail) {
            return String.join("\n", tail);
        }
    }

    /** Gives a child that seems to be ending a moment to do so, and to have its last errors read. */
    public void awaitExit() {
        try {
            if (process.waitFor(LAST_WORDS_MILLIS, MILLISECONDS)) {
                errorReader.join(LAST_WORDS_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Sends SIGTERM, and soon after SIGKILL, to its descendants too. */
    public void end() {
        // Not Process.destroy, which closes the input and so waits for a writer that is blocked on it.
        ProcessHandle handle = process.toHandle();
        List<ProcessHandle> descendants = handle.descendants().toList();
        handle.destroy();
        try {
            process.waitFor(GRACE_MILLIS, MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        handle.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        tether.pull();
    }

    private void readErrors(Consumer<String> errorLines) {
        LineReader lines = new LineReader(process.getErrorStream());
        try {
            for (String line = lines.next(LONGEST_LINE); line != null; line = lines.next(LONGEST_LINE)) {
                remember(line);
                errorLines.accept(line);
            }
        } catch (IOException e) {
            remember("(The rest cannot be read: " + e.getMessage() + ")");
        }
    }

    private void remember(String line) {
        synchronized (tail) {
            tail.addLast(line);
            if (tail.size() > TAIL_LINES) {
                tail.removeFirst();
            }
        }
    }
}
