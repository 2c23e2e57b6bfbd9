package io.gale.nimbus.plugins;

import io.gale.cluster.Parts;
import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.metric.api.DataPoint;
import org.apache.storm.metric.api.IClusterMetricsConsumer;
import org.apache.storm.metric.api.IClusterMetricsConsumer.ClusterInfo;
import org.apache.storm.metric.api.IClusterMetricsConsumer.SupervisorInfo;

/** Gives the cluster's figures to each {@link IClusterMetricsConsumer}, on a thread of the consumer's own. */
public final class ClusterMetrics implements AutoCloseable {
    private static final String CONSUMERS = "storm.cluster.metrics.consumer.register";
    private static final String INTERVAL_SECS = "storm.cluster.metrics.consumer.publish.interval.secs";

    private final Parts parts = new Parts();

    /**
     * Prepares the consumers, and throws {@link ConfigException} if that fails.
     *
     * @param cluster gives nothing while this Nimbus does not lead
     */
    public ClusterMetrics(Map<String, Object> conf, Supplier<Optional<ClusterSummary>> cluster) {
        Settings settings = new Settings(conf);
        for (Map<String, Object> entry : settings.plugins(CONSUMERS)) {
            IClusterMetricsConsumer consumer = Plugins.prepared(
                    CONSUMERS,
                    new Settings(entry).text(Plugins.CLASS),
                    IClusterMetricsConsumer.class,
                    fresh -> fresh.prepare(entry.get("argument")));
            PluginThread thread = parts.add(new PluginThread("nimbus-metrics"));
            parts.add(() -> thread.execute(consumer::cleanup));
            thread.every(
                    Duration.ofSeconds(settings.integer(INTERVAL_SECS)),
                    () -> cluster.get().ifPresent(summary -> publish(summary, consumer)));
        }
    }

    private static void publish(ClusterSummary cluster, IClusterMetricsConsumer consumer) {
        long now = Instant.now().getEpochSecond();
        List<SupervisorSummary> supervisors = cluster.get_supervisors();
        List<TopologySummary> topologies = cluster.get_topologies();
        int slots = sum(supervisors, SupervisorSummary::get_num_workers);
        int used = sum(supervisors, SupervisorSummary::get_num_used_workers);
        consumer.handleDataPoints(
                new ClusterInfo(now),
                List.of(
                        new DataPoint("supervisors", supervisors.size()),
                        new DataPoint("topologies", topologies.size()),
                        new DataPoint("slotsTotal", slots),
                        new DataPoint("slotsUsed", used),
                        new DataPoint("slotsFree", slots - used),
                        new DataPoint("executorsTotal", sum(topologies, TopologySummary::get_num_executors)),
                        new DataPoint("tasksTotal", sum(topologies, TopologySummary::get_num_tasks))));
        for (SupervisorSummary supervisor : supervisors) {
            Map<String, Double> capacity = supervisor.get_total_resources();
            consumer.handleDataPoints(
                    new SupervisorInfo(supervisor.get_host(), supervisor.get_supervisor_id(), now),
                    List.of(
                            new DataPoint("slotsTotal", supervisor.get_num_workers()),
                            new DataPoint("slotsUsed", supervisor.get_num_used_workers()),
                            new DataPoint("totalMem", capacity.get("supervisor.memory.capacity.mb")),
                            new DataPoint("totalCpu", capacity.get("supervisor.cpu.capacity")),
                            new DataPoint("usedMem", supervisor.get_used_mem()),
                            new DataPoint("usedCpu", supervisor.get_used_cpu())));
        }
    }

    private static <T> int sum(List<T> items, ToIntFunction<T> figure) {
        return items.stream().mapToInt(figure).sum();
    }

    @Override
    public void close() {
        parts.close();
    }
}
