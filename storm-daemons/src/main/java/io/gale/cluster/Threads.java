package io.gale.cluster;

/** Makes the control plane's threads. None of them keeps a JVM alive. */
public final class Threads {
    private Threads() {}

    /** Returns a thread that has not been started. */
    public static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    /** Returns a thread that has been started. */
    public static Thread start(String name, Runnable task) {
        Thread thread = daemon(name, task);
        thread.start();
        return thread;
    }

    /** Sleeps. An interrupt cuts that short, and stays set for the caller's loop to see. */
    public static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
