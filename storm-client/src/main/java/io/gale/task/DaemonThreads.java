package io.gale.task;

/** The threads that work beside a task's own. None of them keeps a JVM alive. */
public final class DaemonThreads {
    private DaemonThreads() {}

    /** Makes one that has yet to be started. */
    public static Thread create(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        return thread;
    }

    public static Thread start(String name, Runnable body) {
        Thread thread = create(name, body);
        thread.start();
        return thread;
    }
}
