package io.gale.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.cluster.ErrorReport;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import io.gale.engine.Network;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SupervisorLinkTest {
    private static final ErrorReport ERROR = new ErrorReport("t-1-1", "bolt", "oops", 0, "localhost", 6700);

    /** Or the supervisor would take the worker for frozen, and kill it. */
    @Test
    void aCallToAFrozenNimbusHoldsUpNoReportToASupervisorThatIsBack(@TempDir Path folder) throws IOException {
        Path socket = folder.resolve("s");
        CompletableFuture<WorkerReport> toNimbus = new CompletableFuture<>();
        CompletableFuture<IOException> nimbusFails = new CompletableFuture<>();
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(socket));
            SupervisorLink link = new SupervisorLink(socket, Duration.ofSeconds(1), true);
            WorkerLaunch launch = new WorkerLaunch("t-1-1", "s", "localhost", "127.0.0.1", 6700, "", "", "{}");
            link.start(new Worker(launch, getClass().getClassLoader(), Network.inProcess(), link::send), report -> {
                if (toNimbus.complete(report)) {
                    throw nimbusFails.join();
                }
            });
            try (Wire supervisor = new Wire(server.accept())) {
                supervisor.read(Wire.Hello.class);
                await().forever().until(() -> {
                    link.send(report(1, List.of(ERROR)));
                    return toNimbus.isDone();
                });

                link.send(report(2, List.of()));
                long heard;
                do {
                    supervisor.write(null);
                    heard = supervisor.read(WorkerReport.class).status().uptimeMillis();
                } while (heard == 1);

                assertThat(heard).isEqualTo(2);
            }
        } finally {
            nimbusFails.complete(new IOException("No answer"));
        }
    }

    @Test
    void aReportThatFailedKeepsItsErrorsAndNotItsOutdatedStatus() throws InterruptedException {
        ReportTray tray = new ReportTray();
        tray.put(report(1, List.of(ERROR)));
        WorkerReport slow = tray.take(() -> true);
        tray.put(report(2, List.of()));
        tray.take(() -> true);
        tray.delivered();

        tray.putBack(slow);

        assertThat(tray.take(() -> true)).isEqualTo(report(2, List.of(ERROR)));
    }

    private static WorkerReport report(long uptimeMillis, List<ErrorReport> errors) {
        return new WorkerReport("t-1-1", 6700, new WorkerStatus(uptimeMillis, 0, null), null, errors);
    }
}
