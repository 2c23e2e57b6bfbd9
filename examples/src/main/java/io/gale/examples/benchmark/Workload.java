package io.gale.examples.benchmark;

import io.gale.examples.benchmark.measure.Measurement;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;

/**
 * A topology and how it is measured.
 *
 * @param settings what both engines get
 * @param stormTuning what Storm also gets, unless the user names other tunings
 * @param keyed whether it runs on a cluster with a key, and so on Gale alone
 */
record Workload(
        String name,
        Supplier<StormTopology> topology,
        Measurement measurement,
        Map<String, Object> settings,
        Tuning stormTuning,
        boolean keyed) {

    /** Untracked, on one worker. */
    static Workload of(String name, Supplier<StormTopology> topology, Measurement measurement, Tuning stormTuning) {
        return new Workload(
                name, topology, measurement, Map.of(Config.TOPOLOGY_ACKER_EXECUTORS, 0), stormTuning, false);
    }

    /** With ackers, and this max spout pending. */
    Workload tracked(int pending) {
        return with(Config.TOPOLOGY_MAX_SPOUT_PENDING, pending).withAckers();
    }

    Workload withAckers() {
        Map<String, Object> changed = new HashMap<>(settings);
        changed.remove(Config.TOPOLOGY_ACKER_EXECUTORS);
        return new Workload(name, topology, measurement, changed, stormTuning, keyed);
    }

    Workload onTwoWorkers() {
        return with(Config.TOPOLOGY_WORKERS, 2);
    }

    /** The same on a cluster with a key, under a name of its own. */
    Workload overTls() {
        return new Workload(name + "-tls", topology, measurement, settings, stormTuning, true);
    }

    Workload with(String key, Object value) {
        Map<String, Object> changed = new HashMap<>(settings);
        changed.put(key, value);
        return new Workload(name, topology, measurement, changed, stormTuning, keyed);
    }
}
