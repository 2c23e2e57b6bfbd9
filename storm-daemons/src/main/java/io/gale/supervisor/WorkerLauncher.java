package io.gale.supervisor;

import io.gale.cluster.Directive;
import io.gale.cluster.WorkerReport;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a supervisor's workers come to be: as processes, or in a local cluster as threads. */
public interface WorkerLauncher {
    /**
     * All that goes into a launch.
     *
     * @param conf the topology's settings
     * @param heapMb what a scheduler reserved, or 0
     */
    record Request(WorkerLaunch launch, List<Path> jars, Map<String, Object> conf, int heapMb) {}

    /** A worker that has been launched or adopted. No method blocks. */
    interface Handle {
        String topologyId();

        int port();

        /** Delivers a directive as soon as it can, or a later one instead. */
        void direct(Directive directive);

        /** Asks it to close its tasks and end. */
        void stop();

        /** Ends it without asking. */
        void kill();
    }

    /** Hears from workers, on any thread. */
    interface Listener {
        void reported(Handle worker, WorkerReport report);

        /** A worker tells what it was directed last, perhaps by an earlier supervisor. */
        void recalled(Directive directive);

        /**
         * A worker is gone.
         *
         * @param cause null if it has reported the cause itself
         */
        void ended(Handle worker, @Nullable String cause);
    }

    /** Begins to tell the listener of all workers, and returns those that an earlier supervisor left running. */
    List<Handle> open(Listener listener) throws IOException;

    /** Returns whether a worker could listen on a port. */
    boolean isFree(int port);

    /** Returns whether the disks can take a worker whose files have this many bytes. */
    boolean hasRoom(long bytes);

    Handle launch(Request request) throws IOException;
}
