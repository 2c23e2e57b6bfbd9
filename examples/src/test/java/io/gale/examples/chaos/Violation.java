package io.gale.examples.chaos;

/** The cluster has broken a promise. */
final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;

    Violation(String what) {
        super(what);
    }
}
