package io.gale.cluster;

/**
 * What Nimbus tells each worker of a topology. It is a state to reach, so it can be repeated or skipped.
 *
 * @param poll during a handover's pause, the round of asking whether the topology has drained
 */
public record Directive(TopologyRecord topology, int poll) {
    /** Returns whether this was given before the other. */
    public boolean isOlderThan(Directive other) {
        long revision = topology.revision();
        long otherRevision = other.topology.revision();
        return revision < otherRevision || (revision == otherRevision && poll < other.poll);
    }
}
