package io.gale.nimbus;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.generated.UserMetric;
import io.gale.generated.UserMetricsReport;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TCompactProtocol;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the latest values of users' own metrics, unopened until somebody asks. Thread-safe. */
final class MetricsDesk {
    private static final Logger LOG = LoggerFactory.getLogger(MetricsDesk.class);

    private record Source(String topologyId, String host, int port) {
        static Source of(TopologyRecord topology, AssignedWorker worker) {
            return new Source(topology.id(), worker.host(), worker.port());
        }
    }

    private record Received(ByteBuffer report, long atNanos) {}

    private final Map<Source, Received> latest = new ConcurrentHashMap<>();

    void hear(String host, WorkerReport report) {
        ByteBuffer metrics = report.metrics();
        if (metrics != null) {
            latest.put(new Source(report.topologyId(), host, report.port()), new Received(metrics, System.nanoTime()));
        }
    }

    /** Drops what belongs to no worker of these topologies. */
    void retain(Collection<TopologyRecord> topologies) {
        if (!latest.isEmpty()) {
            latest.keySet()
                    .retainAll(topologies.stream()
                            .flatMap(topology -> topology.workers().stream().map(worker -> Source.of(topology, worker)))
                            .collect(Collectors.toSet()));
        }
    }

    /** Only the worker that a task is assigned to speaks for it, so a task that has just moved is not there twice. */
    List<UserMetric> of(TopologyRecord topology) {
        List<UserMetric> metrics = new ArrayList<>();
        for (AssignedWorker worker : topology.assignment().workers()) {
            Received received = latest.get(Source.of(topology, worker));
            if (received != null) {
                open(received).stream()
                        .filter(metric -> worker.executors().stream().anyMatch(own -> own.contains(metric.get_task())))
                        .forEach(metrics::add);
            }
        }
        return metrics;
    }

    private static List<UserMetric> open(Received received) {
        try {
            UserMetricsReport report = new UserMetricsReport();
            new TDeserializer(new TCompactProtocol.Factory())
                    .deserialize(report, Utils.toByteArray(received.report().duplicate()));
            long ageSecs = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - received.atNanos());
            return ageSecs <= report.get_valid_secs() ? report.get_metrics() : List.of();
        } catch (TException e) {
            LOG.debug("Ignoring a worker's metrics", e);
            return List.of();
        }
    }
}
