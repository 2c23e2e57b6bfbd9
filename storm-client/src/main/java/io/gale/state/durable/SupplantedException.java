package io.gale.state.durable;

/** Another instance of the task has written its state, so that this one's memory is out of date for good. */
public final class SupplantedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    SupplantedException(String message) {
        super(message);
    }
}
