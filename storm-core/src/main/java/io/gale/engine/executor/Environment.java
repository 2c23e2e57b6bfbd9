package io.gale.engine.executor;

import io.gale.engine.grouping.Groupers;
import io.gale.engine.outbox.Strays;
import io.gale.engine.outbox.Sweeper;
import io.gale.engine.outbox.Wiring;
import io.gale.task.WorkerScope;
import java.util.function.Function;

/**
 * What a worker gives to each of its executors.
 *
 * @param queueLimit the most tuples that may wait for a bolt
 * @param windowBytes the most memory that one worker's batches may hold on their way to one executor
 * @param treeLimit the most open trees that the heap has room for in one spout executor
 */
public record Environment(
        Wiring wiring,
        WorkerScope scope,
        Groupers groupers,
        Sweeper sweeper,
        Strays strays,
        Pulse pulse,
        Crowd crowd,
        RunState state,
        Companion companion,
        Function<String, ComponentFaults> faults,
        ClassLoader userClasses,
        int queueLimit,
        long windowBytes,
        int treeLimit) {}
