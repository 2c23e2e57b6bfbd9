package io.gale.trident.state;

/**
 * Lets a map state ask, at the last moment before it writes, whether its commit still counts. A worker that froze after
 * reading may have been replaced since. States are made by users' factories, so the thread carries the question.
 */
public final class CommitGuard {
    private static final ThreadLocal<Runnable> CURRENT = new ThreadLocal<>();

    private CommitGuard() {}

    /** Runs a commit if the check passes, and repeats the check before each write. The check throws to refuse. */
    public static void run(Runnable check, Runnable commit) {
        check.run();
        CURRENT.set(check);
        try {
            commit.run();
        } finally {
            CURRENT.remove();
        }
    }

    /** Throws if this thread is in a commit that no longer counts. */
    public static void checkCurrent() {
        Runnable check = CURRENT.get();
        if (check != null) {
            check.run();
        }
    }
}
