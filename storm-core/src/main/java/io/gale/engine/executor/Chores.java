package io.gale.engine.executor;

import io.gale.engine.stats.ExecutorStatistics;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.apache.storm.task.TopologyContext;

/** What the worker's {@link Companion} has one executor do. Its thread does them; the pulse only wakes it. */
final class Chores {
    private record Chore(int task, Runnable job, AtomicBoolean due, Future<?> timer) {}

    private record Errand(int task, Runnable job) {}

    private final Executor executor;
    private final List<Chore> chores = new CopyOnWriteArrayList<>();
    /** Taken from by whichever thread cleans up, so that each is run once. */
    private final Queue<Errand> partings = new ConcurrentLinkedQueue<>();

    private final Queue<Errand> errands = new ConcurrentLinkedQueue<>();

    Chores(Executor executor) {
        this.executor = executor;
    }

    /** Shows the companion a task that has opened. */
    void introduce(Task<?> task, BiConsumer<String, List<Object>> emitter) {
        partings.add(new Errand(task.id(), executor.environment.companion().join(new Access(task, emitter))));
    }

    void doDue() {
        for (Errand errand = errands.poll(); errand != null; errand = errands.poll()) {
            executor.watchdog.calling(errand.task());
            errand.job().run();
        }
        for (Chore chore : chores) {
            if (chore.due().getAndSet(false)) {
                executor.watchdog.calling(chore.task());
                chore.job().run();
            }
        }
    }

    void close() {
        chores.forEach(chore -> chore.timer().cancel(false));
        for (Errand parting = partings.poll(); parting != null; parting = partings.poll()) {
            executor.faults.attempt(parting.task(), parting.job());
        }
    }

    private final class Access implements Companion.OpenTask {
        private final Task<?> task;
        private final BiConsumer<String, List<Object>> emitter;

        Access(Task<?> task, BiConsumer<String, List<Object>> emitter) {
            this.task = task;
            this.emitter = emitter;
        }

        @Override
        public TopologyContext context() {
            return task.context();
        }

        @Override
        public void emit(String stream, List<Object> values) {
            emitter.accept(stream, values);
        }

        @Override
        public void every(int seconds, Runnable job) {
            AtomicBoolean due = new AtomicBoolean();
            Future<?> timer = executor.environment.pulse().every(seconds, () -> {
                due.set(true);
                executor.post(Executor.CHORE);
            });
            chores.add(new Chore(task.id(), job, due, timer));
        }

        @Override
        public void soon(Runnable job) {
            errands.add(new Errand(task.id(), job));
            executor.post(Executor.CHORE);
        }

        @Override
        public void reportError(Throwable error) {
            executor.faults.report(task.id(), error);
        }

        @Override
        public ExecutorStatistics statistics() {
            return executor.statistics();
        }
    }
}
