package io.gale.cli.base;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps text from driving the terminal that shows it. */
public final class TerminalText {
    /** Control characters other than tab and line feed, and the ones that reverse the direction of what follows. */
    private static final Pattern ACTIVE = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t\\n]]");

    private TerminalText() {}

    /** Returns the text with each active character spelled as a Java or JSON escape. */
    public static String inert(String text) {
        return ACTIVE.matcher(text.replace("\r\n", "\n"))
                .replaceAll(active -> Matcher.quoteReplacement(
                        "\\u" + HexFormat.of().toHexDigits(active.group().charAt(0))));
    }

    /** Also keeps the text on one line and in one column, for a cell of a table. */
    public static String cell(String text) {
        return inert(text).replace("\n", "\\n").replace("\t", "\\t");
    }

    /** Returns "1 worker", "2 workers". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
