package io.gale.scheduler;

import java.util.List;
import java.util.Map;

/**
 * A living supervisor.
 *
 * @param ports the ports that may be assigned, those in use included
 * @param meta its {@code supervisor.scheduler.meta}
 * @param cpu its capacity, 100 for each core
 */
public record Node(
        String id, String host, List<Integer> ports, Map<String, Object> meta, double cpu, double memoryMb) {}
