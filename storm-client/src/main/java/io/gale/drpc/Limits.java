package io.gale.drpc;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The sizes on which DRPC servers, callers and tasks agree. */
public final class Limits {
    private static final int FUNCTION_CHARS = 255;

    /** What {@link #isFunctionName} asks for, in words. */
    public static final String FUNCTION_RULE = "A function's name must have 1 to " + FUNCTION_CHARS + " characters.";

    /** The longest result in UTF-8, and the most to which the limit on arguments can be raised. */
    public static final int TEXT_BYTES = 16_000_000;

    /** The longest frame: one text and its envelope. Thrift's readers refuse more by default. */
    public static final int FRAME_BYTES = 16_384_000;

    /** A frame with several texts holds no more than this, which keeps it well under {@link #FRAME_BYTES}. */
    public static final int BATCH_CHARS = 1 << 20;

    private Limits() {}

    /** Returns whether a function may have this name. */
    public static boolean isFunctionName(String name) {
        return !name.isEmpty() && name.length() <= FUNCTION_CHARS;
    }

    /** Returns whether the text takes more than this many bytes in UTF-8. Only a close call has to encode it. */
    public static boolean exceeds(String text, int bytes) {
        return 3L * text.length() > bytes && text.getBytes(UTF_8).length > bytes;
    }
}
