package io.gale.supervisor;

import io.gale.cluster.Records;
import io.gale.cluster.Threads;
import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.text.Json;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends workers that have outlived their supervisor. They get time to close their tasks. */
final class Leftovers {
    private static final Logger LOG = LoggerFactory.getLogger(Leftovers.class);

    private static final long EXIT_POLL_MILLIS = 50;

    private final Settings settings;
    private final Path folder;
    private final WorkerMark mark;

    Leftovers(Settings settings, Path supervisorFolder) {
        this.settings = settings;
        this.folder = supervisorFolder;
        this.mark = new WorkerMark(supervisorFolder);
    }

    /** Returns how many there were. */
    int endAll() {
        return end(worker -> true);
    }

    /** A worker has a key file, or none, for life. One that differs from its supervisor cannot talk to new peers. */
    void endThoseWithAnotherKey() {
        Optional<String> own = settings.optionalText(KeyLocation.SETTING);
        int ended = end(worker -> !keyOf(worker).equals(own));
        if (ended > 0) {
            LOG.warn(
                    "Workers that were ended, to start again {}: {}",
                    own.map(file -> "with the key " + file).orElse("without a key"),
                    ended);
        }
    }

    private int end(Predicate<WorkerMark.Found> chosen) {
        List<ProcessHandle> workers = mark.findAll().stream()
                .filter(chosen)
                .map(WorkerMark.Found::process)
                .toList();
        workers.forEach(ProcessHandle::destroy);
        long graceSecs = settings.integer("supervisor.worker.shutdown.sleep.secs") + 1L;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(graceSecs);
        while (workers.stream().anyMatch(mark::isRunning) && deadline - System.nanoTime() > 0) {
            Threads.pause(EXIT_POLL_MILLIS);
        }
        workers.stream().filter(mark::isRunning).forEach(WorkerProcess::killWithDescendants);
        return workers.size();
    }

    /** A worker that cannot be shown to have a key is taken to have none. */
    private Optional<String> keyOf(WorkerMark.Found worker) {
        try {
            String launch = Files.readString(SupervisorFolder.launchFile(folder, worker.port()));
            return new Settings(Json.parseObject(
                            Records.read(launch, WorkerLaunch.class).supervisorConf()))
                    .optionalText(KeyLocation.SETTING);
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }
}
