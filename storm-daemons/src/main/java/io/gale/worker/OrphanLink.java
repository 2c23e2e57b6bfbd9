package io.gale.worker;

import io.gale.client.Endpoints;
import io.gale.client.KeyMismatchException;
import io.gale.client.Leader;
import io.gale.cluster.Directive;
import io.gale.cluster.Orders;
import io.gale.cluster.Records;
import io.gale.cluster.WorkerReport;
import io.gale.generated.Control;
import io.gale.text.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How a worker without a supervisor reaches Nimbus. That keeps it from being given up for lost, keeps it directed, and
 * ends it when it is no longer wanted.
 */
final class OrphanLink implements SupervisorLink.Recipient {
    private static final Logger LOG = LoggerFactory.getLogger(OrphanLink.class);

    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(5);

    private final WorkerLaunch launch;
    private final Worker worker;
    private Endpoints.@Nullable Connection connection;
    private String mismatch = "";

    OrphanLink(WorkerLaunch launch, Worker worker) {
        this.launch = launch;
        this.worker = worker;
    }

    @Override
    public void report(WorkerReport report) throws IOException {
        directiveFor(launch, Records.read(call(Records.write(report)), Orders.class))
                .ifPresentOrElse(worker::direct, worker::stop);
    }

    /** Returns a worker's part of its supervisor's orders, or nothing if it is no longer wanted. */
    static Optional<Directive> directiveFor(WorkerLaunch launch, Orders orders) {
        return orders.directives().stream()
                .filter(directive -> directive.topology().id().equals(launch.topologyId()))
                .filter(directive -> directive.topology().workers().stream()
                        .anyMatch(assigned -> assigned.isAt(launch.supervisorId(), launch.port())))
                .findAny();
    }

    private String call(String report) throws IOException {
        try {
            if (connection == null) {
                connection = Leader.connect(Json.parseObject(launch.supervisorConf()))
                        .replyTimeout(REPLY_TIMEOUT);
            }
            return new Control.Client(connection.protocol()).reportOrphan(launch.supervisorId(), report);
        } catch (TException | RuntimeException e) {
            if (connection != null) {
                connection.close();
                connection = null;
            }
            if (e.getCause() instanceof KeyMismatchException && !mismatch.equals(e.getMessage())) {
                mismatch = String.valueOf(e.getMessage());
                LOG.warn("This worker has no supervisor, and cannot report by itself. {}", mismatch);
            }
            throw new IOException(e);
        }
    }
}
