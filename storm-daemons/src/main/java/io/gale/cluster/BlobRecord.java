package io.gale.cluster;

/**
 * All that the cluster knows of a blob.
 *
 * @param version when it was last written, in milliseconds; it grows with every update whatever the clock does
 * @param access its rules, as the command line writes them. Nothing enforces them
 * @param replication the number of copies that was asked for. Every Nimbus keeps one
 */
public record BlobRecord(String key, long version, StoredFile file, String access, int replication) {}
