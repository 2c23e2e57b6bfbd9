package io.gale.cli.program;

/** Carries what a user's main threw, so that it is shown with its stack trace whatever its type. */
public final class UserFault extends Exception {
    private static final long serialVersionUID = 1;

    private final Throwable thrown;

    UserFault(Throwable thrown) {
        super(thrown);
        this.thrown = thrown;
    }

    public Throwable thrown() {
        return thrown;
    }
}
