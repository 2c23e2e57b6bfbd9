package io.gale.examples.harness;

/** Questions about processes that are not this JVM's children. */
public final class Processes {
    private Processes() {}

    /** An orphan that has exited counts as alive until something reaps it, but it has no command. */
    public static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
