package io.gale.multilang;

/** The threads that serve a child. None of them keeps a JVM alive. */
final class Daemons {
    private Daemons() {}

    static Thread start(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
