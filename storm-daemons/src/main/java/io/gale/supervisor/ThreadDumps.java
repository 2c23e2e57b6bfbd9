package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.LogRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Takes thread dumps from outside, with the JDK's jcmd, which works even when a worker's heap is full. */
final class ThreadDumps {
    private static final int MAX_BYTES = 4 << 20;
    private static final long LONGEST_SECS = 15;

    private ThreadDumps() {}

    static LogRequest.Answer take(LogRequest request, Optional<ProcessHandle> worker) {
        if (worker.isEmpty()) {
            return request.refused("No worker process of that topology is running on port " + request.port() + ".");
        }
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        try {
            Process dumper = new ProcessBuilder(jcmd, Long.toString(worker.get().pid()), "Thread.print")
                    .redirectErrorStream(true)
                    .start();
            CompletableFuture.delayedExecutor(LONGEST_SECS, TimeUnit.SECONDS).execute(dumper::destroyForcibly);
            try (InputStream output = dumper.getInputStream()) {
                String dump = new String(output.readNBytes(MAX_BYTES), UTF_8);
                boolean cut = output.read() >= 0;
                if (cut) {
                    return request.dumped(dump + "\n\nThe rest was too long, and has been left out.\n");
                }
                return dumper.onExit().join().exitValue() == 0
                        ? request.dumped(dump)
                        : request.refused("The worker's JVM does not answer jcmd. It may be stopped, or have "
                                + "-XX:+DisableAttachMechanism.");
            }
        } catch (IOException e) {
            return request.refused("A thread dump needs a JDK, not a JRE, on the worker's host. " + e.getMessage());
        }
    }
}
