package io.gale.engine.executor;

import java.util.concurrent.TimeUnit;

/** An executor's thread. It may be interrupted to get it out of a call, but never once it is cleaning up. */
final class ExecutorThread {
    private final Thread thread;
    private boolean interruptible = true; // Guarded by this.

    ExecutorThread(String name, ClassLoader userClasses, Runnable body) {
        thread = new Thread(body, name);
        thread.setContextClassLoader(userClasses);
        thread.setDaemon(true);
    }

    Thread thread() {
        return thread;
    }

    void start() {
        thread.start();
    }

    synchronized void interruptCall() {
        if (interruptible) {
            thread.interrupt();
        }
    }

    /** Called by the thread itself, before it cleans up. */
    synchronized void stopTakingInterrupts() {
        interruptible = false;
        Thread.interrupted();
    }

    /** Whether the thread has yet to come out of its last call. */
    synchronized boolean isStillInCall() {
        return interruptible && thread.isAlive();
    }

    /** Waits for the thread to end, until a time by {@link System#nanoTime()}. Returns whether it has. */
    boolean join(long deadlineNanos) {
        boolean interrupted = false;
        while (thread.isAlive() && deadlineNanos - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }
}
