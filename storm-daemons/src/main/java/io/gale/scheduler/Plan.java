package io.gale.scheduler;

import io.gale.topology.TaskRange;
import java.util.Map;

/**
 * Where one topology's executors are to run.
 *
 * @param executors lacks those that have to wait
 * @param heapMb each worker's heap if the topology was packed by resources, else empty
 * @param status why it has less than it asked for, or whatever a user's scheduler had to say; else empty
 */
public record Plan(Map<TaskRange, Slot> executors, Map<Slot, Integer> heapMb, String status) {}
