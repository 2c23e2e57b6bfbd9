package io.gale.nimbus;

import io.gale.cluster.BlobRecord;
import io.gale.cluster.NimbusLink;
import io.gale.cluster.Orders;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.WorkerReport;
import io.gale.generated.UnavailableException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.storm.thrift.TException;

/** Nimbus's end of what passes between it and the supervisors. Thread-safe. */
final class SupervisorDesk implements NimbusLink {
    private static final Duration ORDERS_WAIT = Duration.ofSeconds(5);

    private final Leadership leadership;
    private final FileStore files;
    private final StatisticsDesk statistics;

    SupervisorDesk(Leadership leadership, FileStore files, StatisticsDesk statistics) {
        this.leadership = leadership;
        this.files = files;
        this.statistics = statistics;
    }

    @Override
    public void report(SupervisorReport report) throws IOException {
        try {
            leadership.run(leader -> leader.hear(report));
            report.news().forEach(news -> statistics.hear(report.supervisor().host(), news));
        } catch (TException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public Orders awaitOrders(String supervisorId, String knownVersion) throws IOException {
        try {
            return leadership.board().await(supervisorId, knownVersion, ORDERS_WAIT);
        } catch (UnavailableException e) {
            throw new IOException(e.getMessage(), e);
        } catch (InterruptedException e) {
            throw new IOException(Leadership.interrupted());
        }
    }

    @Override
    public ByteBuffer read(String sha256, long offset) throws IOException {
        return files.read(sha256, offset);
    }

    @Override
    public List<BlobRecord> findBlobs(List<String> keys) throws IOException {
        try {
            return leadership.ask(leader -> keys.stream()
                    .flatMap(key -> leader.blobs().find(key).stream())
                    .toList());
        } catch (TException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Hears a worker whose supervisor is away, and returns what that supervisor would have been told. */
    Orders reportOrphan(String supervisorId, WorkerReport report) throws TException {
        return leadership.ask(leader -> {
            leader.hearOrphan(supervisorId, report);
            Optional.ofNullable(leader.ledger().byId().get(report.topologyId())).stream()
                    .flatMap(topology -> topology.workers().stream())
                    .filter(worker -> worker.isAt(supervisorId, report.port()))
                    .forEach(worker -> statistics.hear(worker.host(), report));
            return leader.board().current(supervisorId);
        });
    }
}
