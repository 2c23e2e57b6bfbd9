package io.gale.examples.chaos.topology;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Path;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.task.WorkerUserContext;

/** Writes down, every few seconds, how many bytes of a worker's heap survive a full collection. */
public final class HeapGauge extends BaseWorkerHook {
    private static final long serialVersionUID = 1;
    private static final long EVERY_MILLIS = 5_000;

    private final String folder;

    public HeapGauge(Path folder) {
        this.folder = folder.toString();
    }

    /** Returns the readings of the worker on a port. */
    public Tape readings(int port) {
        return new Tape(Path.of(folder, "heap-" + port).toString());
    }

    @Override
    public void start(Map<String, Object> conf, WorkerUserContext context) {
        Tape readings = readings(context.getThisWorkerPort());
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        TimerTask read = new TimerTask() {
            @Override
            public void run() {
                memory.gc();
                readings.append(memory.getHeapMemoryUsage().getUsed());
            }
        };
        new Timer("heap-gauge", true).schedule(read, 0, EVERY_MILLIS);
    }
}
