package io.gale.cli.program;

import io.gale.cli.base.Output;

/** Carries what a user's main threw, so that it is shown with its stack trace whatever its type. */
public final class UserFault extends Exception {
    private static final long serialVersionUID = 1;

    static final String SEE_CHECK = "'storm check JAR' lists all that the jar needs and Gale lacks, with ways round.";

    private final Throwable thrown;

    UserFault(Throwable thrown) {
        super(thrown);
        this.thrown = thrown;
    }

    /** Prints the trace, and the next step if a class or member was not as the program expected. */
    public void showOn(Output output) {
        output.trace(thrown);
        if (thrown instanceof NoClassDefFoundError || thrown instanceof IncompatibleClassChangeError) {
            output.note(SEE_CHECK);
        }
    }
}
