package io.gale.trident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Random;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.tuple.Fields;
import org.awaitility.core.ConditionFactory;

/** Runs Trident topologies on a local cluster, on two workers and with three batches in flight. */
final class Topologies {
    private Topologies() {}

    static LocalCluster.LocalTopology submit(LocalCluster cluster, String name, TridentTopology topology)
            throws Exception {
        return cluster.submitTopology(name, conf(), topology.build());
    }

    static Config conf() {
        Config conf = new Config();
        conf.setNumWorkers(2);
        conf.setMaxSpoutPending(3);
        conf.put(Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS, 2);
        return conf;
    }

    static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofMinutes(2));
    }

    /** Counts the numbers of a world's partitions into its store {@code counts}. */
    static TridentTopology counting(World world, boolean opaque) {
        TridentTopology topology = new TridentTopology();
        topology.newStream(world.id, opaque ? new Logs.Opaque(world.id) : new Logs.Transactional(world.id))
                .parallelismHint(2)
                .groupBy(new Fields("n"))
                .persistentAggregate(
                        opaque ? Stores.opaque(world, "counts") : Stores.transactional(world, "counts"),
                        new Count(),
                        new Fields("count"))
                .parallelismHint(2);
        return topology;
    }

    /** Adds numbers of which most are rare, so that a retry with other tuples has other keys. */
    static void fill(World world, String partition, int count) {
        Random dice =
                new Random(partition.hashCode() + world.partition(partition).size());
        world.partition(partition).addAll(dice.longs(count, 0, 100).boxed().toList());
    }

    /** Waits until the counts are right, and are still so some batches later. */
    static void awaitExactCounts(World world) {
        soon().until(() -> world.tally().entrySet().stream()
                .allMatch(count -> world.counts("counts").getOrDefault(count.getKey(), 0L) >= count.getValue()));
        long seen = lastTxid(world);
        soon().until(() -> lastTxid(world) > seen + 3);
        assertThat(world.counts("counts")).isEqualTo(world.tally());
    }

    static long lastTxid(World world) {
        return world.events("emit ")
                .mapToLong(attempt -> Long.parseLong(attempt.split(":", 2)[0]))
                .max()
                .orElse(0);
    }
}
