package io.gale.cluster;

import java.util.List;

/**
 * A supervisor, and what it offers to schedulers.
 *
 * @param id the same after a restart
 * @param meta its {@code supervisor.scheduler.meta}, as JSON
 */
public record SupervisorInfo(
        String id,
        String host,
        List<Integer> ports,
        String meta,
        double cpu,
        double memoryMb,
        long startedAtMillis,
        String version) {

    public SupervisorInfo withPorts(List<Integer> next) {
        return new SupervisorInfo(id, host, next, meta, cpu, memoryMb, startedAtMillis, version);
    }
}
