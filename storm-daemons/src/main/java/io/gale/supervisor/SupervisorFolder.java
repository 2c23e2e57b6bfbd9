package io.gale.supervisor;

import io.gale.cluster.BlobRecord;
import io.gale.cluster.Folders;
import io.gale.cluster.Records;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What is where in a supervisor's folder. */
final class SupervisorFolder {
    static final String TOPOLOGIES = "topologies";
    private static final String WORKERS = "workers";
    private static final String LAUNCH_FILE = "launch.json";

    private SupervisorFolder() {}

    /** Returns a worker's working directory. */
    static Path workerFolder(Path supervisorFolder, int port) {
        return supervisorFolder.resolve(WORKERS).resolve(Integer.toString(port));
    }

    /** Returns where a worker's subprocesses note their pids. */
    static Path pidFolder(Path supervisorFolder, int port) {
        return workerFolder(supervisorFolder, port).resolve("pids");
    }

    /** Returns where a worker's {@link WorkerLaunch} is kept while it runs. */
    static Path launchFile(Path supervisorFolder, int port) {
        return workerFolder(supervisorFolder, port).resolve(LAUNCH_FILE);
    }

    /** A running supervisor replaces whatever it cannot read, so it must not start on what a later release wrote. */
    static void requireReadable(Path folder) throws IOException {
        for (Path worker : foldersIn(folder.resolve(WORKERS))) {
            Records.readIfWhole(worker.resolve(LAUNCH_FILE), WorkerLaunch.class);
        }
        for (Path topology : foldersIn(folder.resolve(TOPOLOGIES))) {
            for (Path blob : foldersIn(topology)) {
                if (String.valueOf(blob.getFileName()).startsWith(TopologyBlobs.FOLDER_PREFIX)) {
                    Records.readIfWhole(blob.resolve(LocalBlob.RECORD), BlobRecord.class);
                }
            }
        }
    }

    private static Iterable<Path> foldersIn(Path folder) throws IOException {
        return Folders.list(folder).stream().filter(Files::isDirectory).toList();
    }
}
