package io.gale.cluster;

/**
 * A Nimbus that stands for election.
 *
 * @param id the same after a restart
 */
public record NimbusInfo(String id, String host, int port, long startedAtMillis, String version) {
    /** Returns {@code host:port}. */
    public String address() {
        return host + ":" + port;
    }
}
