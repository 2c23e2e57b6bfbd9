package io.gale.simulation;

import io.gale.config.ConfigFiles;
import io.gale.logging.Logging;
import io.gale.scheduler.Scheduling;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.apache.storm.utils.Utils;

/** What runs share: the real default scheduler, a folder of settings, and a log that is silent unless asked for. */
final class Stage implements AutoCloseable {
    private static final String LOGGER = "io.gale";

    /** Its deadline is the only one on the real clock, so it is out of the way. */
    final Scheduling scheduling;

    final long schedulerThreadId;
    final Path folder;

    @SuppressWarnings("deprecation") // Java 17 has no Thread.threadId.
    Stage(Path folder, boolean logs) throws IOException {
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        scheduling = Scheduling.of(Utils.merge(ConfigFiles.defaults(), Map.of("gale.scheduler.timeout.secs", 3_600)));
        schedulerThreadId = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("scheduler") && !earlier.contains(thread))
                .findAny()
                .orElseThrow()
                .getId();
        this.folder = folder;
        Files.writeString(folder.resolve(WorkerLaunch.CONF_FILE), "{}");
        Logging.setLevel(LOGGER, logs ? null : "OFF");
    }

    World newWorld(long seed) {
        return new World(seed, scheduling::plan, folder);
    }

    @Override
    public void close() {
        Logging.setLevel(LOGGER, null);
        scheduling.close();
    }
}
