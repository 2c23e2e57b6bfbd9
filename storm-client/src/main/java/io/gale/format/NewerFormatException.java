package io.gale.format;

import java.io.IOException;

/** Data is in the format of a later release. Unlike damaged data, it must not be replaced or removed. */
public final class NewerFormatException extends IOException {
    private static final long serialVersionUID = 1;

    /** Takes the data's name as the subject of a sentence. */
    public NewerFormatException(String subject, long found, long known) {
        super(describe(subject, found, known));
    }

    /** Returns the refusal, for a reader that throws an exception of its own. */
    public static String describe(String subject, long found, long known) {
        return subject + " has format " + found + ", and this release reads format " + known
                + ". Run the later release of Gale that wrote it.";
    }
}
