package io.gale.worker;

import io.gale.cluster.ErrorReport;
import io.gale.cluster.Records;
import io.gale.cluster.Threads;
import io.gale.config.Settings;
import io.gale.engine.Network;
import io.gale.logging.Logging;
import io.gale.security.Keyring;
import io.gale.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's process. A supervisor starts it in the worker's folder, with the file of its {@link WorkerLaunch}. */
public final class WorkerMain {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerMain.class);

    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private WorkerMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        WorkerLaunch launch = Records.read(Files.readString(Path.of(args[0])), WorkerLaunch.class);
        Settings settings = new Settings(Json.parseObject(launch.supervisorConf()));
        SupervisorLink link = new SupervisorLink(
                SupervisorLink.SOCKET,
                Duration.ofSeconds(Math.min(
                        settings.integer("nimbus.task.timeout.secs"),
                        settings.integer("nimbus.supervisor.timeout.secs"))),
                settings.flag("gale.supervisor.own.workers"));
        // The key is the host's, which the supervisor names. No setting of the topology has a say in it.
        Network network = Network.tcp(InetAddress.getByName(launch.bindTo()), Keyring.of(Map.of()));
        Worker worker = new Worker(launch, ClassLoader.getSystemClassLoader(), network, link::send);
        link.start(worker, new OrphanLink(launch, worker));

        Logging.captureStandardStreams();
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            LOG.error("Nothing caught this on the thread {}, so the worker ends", thread.getName(), error);
            worker.fail(ErrorReport.SYSTEM, error);
        });
        CompletableFuture<Worker.Ending> ended = new CompletableFuture<>();
        long graceMillis = settings.integer("supervisor.worker.shutdown.sleep.secs") * 1000L;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(worker, ended, graceMillis), "worker-shutdown"));

        try {
            Worker.Ending ending = worker.run();
            LOG.info("The worker has ended: {}", ending);
            link.flush(LAST_WORDS);
            // Not sooner: after a SIGTERM, this lets the JVM go.
            ended.complete(ending);
        } finally {
            // Even if closing failed: user code may have left threads that would keep the JVM alive.
            ended.complete(Worker.Ending.FAILED);
            System.exit(ended.join().exitStatus());
        }
    }

    /** On SIGTERM or any exit, tasks are closed. Neither they nor a user's shutdown hook can hold the JVM for long. */
    private static void shutDown(Worker worker, CompletableFuture<Worker.Ending> ended, long graceMillis) {
        Threads.start("worker-halt", () -> {
            Threads.pause(graceMillis);
            Runtime.getRuntime().halt(ended.getNow(Worker.Ending.STOPPED).exitStatus());
        });
        worker.stop();
        ended.join();
    }
}
