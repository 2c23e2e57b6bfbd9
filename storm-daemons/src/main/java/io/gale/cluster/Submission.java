package io.gale.cluster;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What never changes once a topology is submitted.
 *
 * @param taskCounts by component, ackers too
 * @param topology the {@code StormTopology}, in Thrift's binary protocol
 * @param conf its settings, as JSON
 * @param jars its class path in order. Empty in a local cluster
 */
public record Submission(
        String id,
        String name,
        String owner,
        long submittedAtMillis,
        Map<String, Integer> taskCounts,
        StoredFile topology,
        StoredFile conf,
        List<StoredFile> jars) {

    /** Returns every file that a worker needs. */
    public List<StoredFile> files() {
        return Stream.concat(Stream.of(topology, conf), jars.stream()).toList();
    }
}
