package io.gale.local;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.Directive;
import io.gale.cluster.Threads;
import io.gale.engine.Network;
import io.gale.supervisor.WorkerLauncher;
import io.gale.worker.Worker;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs each worker on threads of this JVM. Their ports are only names. */
final class ThreadLauncher implements WorkerLauncher {
    private final Network network;
    private final ClassLoader userClasses;
    private final LocalWorkers workers;
    private volatile @Nullable Listener listener;

    ThreadLauncher(Network network, ClassLoader userClasses, LocalWorkers workers) {
        this.workers = workers;
        this.network = network;
        this.userClasses = userClasses;
    }

    @Override
    public List<Handle> open(Listener events) {
        listener = events;
        return List.of();
    }

    @Override
    public boolean isFree(int port) {
        return true;
    }

    /** All supervisors of a local cluster share one disk, so no other would do better. */
    @Override
    public boolean hasRoom(long bytes) {
        return true;
    }

    @Override
    public Handle launch(Request request) throws IOException {
        Files.createDirectories(Path.of(request.launch().pidFolder()));
        ClassPathResources.copy(userClasses, Path.of(request.launch().codeFolder(), WorkerLaunch.RESOURCES));
        WorkerThread worker = new WorkerThread(request.launch(), requireNonNull(listener));
        workers.started(request.launch(), worker.worker);
        worker.thread.start();
        return worker;
    }

    private final class WorkerThread implements Handle {
        private final WorkerLaunch launch;
        private final Listener events;
        private final Worker worker;
        private final Thread thread;

        WorkerThread(WorkerLaunch launch, Listener events) {
            this.launch = launch;
            this.events = events;
            worker = new Worker(launch, userClasses, network, report -> events.reported(this, report));
            thread = Threads.daemon("worker-" + launch.port(), this::run);
            thread.setContextClassLoader(userClasses);
        }

        @Override
        public String topologyId() {
            return launch.topologyId();
        }

        @Override
        public int port() {
            return launch.port();
        }

        @Override
        public void direct(Directive directive) {
            worker.direct(directive);
        }

        @Override
        public void stop() {
            worker.stop();
        }

        /** A thread cannot be ended, so it is interrupted and left behind. */
        @Override
        public void kill() {
            worker.stop();
            thread.interrupt();
            workers.ended(launch, worker);
            events.ended(this, "The worker does not answer.");
        }

        private void run() {
            Worker.Ending ending = Worker.Ending.STOPPED;
            try {
                ending = worker.run();
            } finally {
                workers.ended(launch, worker);
                events.ended(this, ending == Worker.Ending.FAILED ? null : "The worker ended.");
            }
        }
    }
}
