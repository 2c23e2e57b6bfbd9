package io.gale.cli.top;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.gale.cli.base.Refusal;
import io.gale.cli.base.TerminalText;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/** The terminal's alternate screen, redrawn in place. It is given back however the process ends. */
final class Screen implements AutoCloseable {
    private static final String TAKE = "\033[?1049h\033[?25l";
    private static final String GIVE_BACK = "\033[?25h\033[?1049l";
    private static final String HOME = "\033[H";
    private static final String CLEAR_LINE = "\033[2K";
    private static final String CLEAR_BELOW = "\033[J";

    private record Size(int rows, int columns) {}

    private boolean closed;

    private Screen() {}

    /** The script says so, since what {@code System.console()} means differs between Java's releases. */
    static boolean isAvailable() {
        return Boolean.getBoolean("gale.terminal");
    }

    static Screen takeOver() {
        Screen screen = new Screen();
        Runtime.getRuntime().addShutdownHook(new Thread(screen::close));
        print(TAKE);
        return screen;
    }

    synchronized void show(List<String> lines) {
        if (!closed) {
            Size size = size();
            List<String> rows = fit(lines, size.rows(), size.columns());
            print(HOME + CLEAR_LINE + String.join("\n" + CLEAR_LINE, rows) + CLEAR_BELOW);
        }
    }

    /**
     * Wraps sentences, at a space where there is one, and ends with a hint if not all rows fit. The rows of a table or a
     * stack, which are indented or marked, are cut instead, so that they stay aligned.
     */
    static List<String> fit(List<String> lines, int height, int width) {
        List<String> rows = new ArrayList<>();
        for (String line : lines) {
            String rest = TerminalText.cell(line);
            if (rest.length() > width && (rest.startsWith("  ") || rest.startsWith("> "))) {
                rest = rest.substring(0, width - 1) + ">";
            }
            while (rest.length() > width) {
                int space = rest.lastIndexOf(' ', width);
                rows.add(rest.substring(0, space > 0 ? space : width));
                rest = rest.substring(space > 0 ? space + 1 : width);
            }
            rows.add(rest);
        }
        if (rows.size() > height) {
            rows.subList(height - 1, rows.size()).clear();
            rows.add("(more: storm top | less)");
        }
        return rows;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            print(GIVE_BACK);
        }
    }

    /** Asked at each frame, since the window may be resized. Java has no call for it. */
    private static Size size() {
        String answer = askStty();
        // A serial line, and some containers' terminals, have no size.
        String[] size = (answer.matches("[1-9]\\d* [1-9]\\d+") ? answer : "24 80").split(" ", 2);
        // Some terminals misplace the cursor after a character in the last column.
        return new Size(Integer.parseInt(size[0]), Integer.parseInt(size[1]) - 1);
    }

    private static String askStty() {
        try {
            Process stty = new ProcessBuilder("stty", "size")
                    .redirectInput(Redirect.INHERIT)
                    .redirectError(Redirect.DISCARD)
                    .start();
            return new String(stty.getInputStream().readAllBytes(), US_ASCII).strip();
        } catch (IOException e) {
            throw new Refusal("Cannot learn the terminal's size: " + e.getMessage() + ". Try 'storm top | cat'.");
        }
    }

    private static void print(String text) {
        System.out.print(text);
        System.out.flush();
    }
}
