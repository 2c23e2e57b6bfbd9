package io.gale.engine.executor;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.apache.storm.utils.Time;

/** Runs jobs by a clock that a test moves by hand: {@link Time}, while that is simulated. Periods are whole steps. */
final class SimulatedTimer implements AutoCloseable {
    private record Job(long firstMillis, long periodMillis, Runnable work, Future<?> handle) {
        boolean isDueIn(long afterMillis, long untilMillis) {
            return Math.floorDiv(untilMillis - firstMillis, periodMillis)
                            > Math.floorDiv(afterMillis - firstMillis, periodMillis)
                    && untilMillis >= firstMillis;
        }
    }

    private final long stepMillis;
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private final Thread thread = new Thread(this::run, "gale-simulated-pulse");
    private final long startMillis = Time.currentTimeMillis();

    SimulatedTimer(long stepMillis) {
        this.stepMillis = stepMillis;
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    /** Runs a job at a fixed rate until the result is cancelled. */
    Future<?> every(long periodMillis, Runnable work) {
        Job job = new Job(Time.currentTimeMillis() + periodMillis, periodMillis, work, new CompletableFuture<>());
        jobs.add(job);
        return job.handle();
    }

    /** Whether it has run all that is due. */
    boolean isCaughtUp() {
        return !Time.isSimulating() || Time.isThreadWaiting(thread);
    }

    private void run() {
        try {
            for (long done = startMillis; ; done += stepMillis) {
                Time.sleepUntil(done + stepMillis);
                if (!Time.isSimulating()) {
                    Thread.sleep(stepMillis); // The worker has outlived the simulation, and goes on in real time.
                }
                jobs.removeIf(job -> job.handle().isCancelled());
                for (Job job : jobs) {
                    if (job.isDueIn(done, done + stepMillis)) {
                        job.work().run();
                    }
                }
            }
        } catch (InterruptedException closed) {
            // The worker has stopped.
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
