package io.gale.engine.stats;

import io.gale.topology.TaskRange;
import java.util.Map;
import java.util.Optional;
import org.HdrHistogram.Histogram;
import org.apache.storm.generated.GlobalStreamId;

/**
 * One executor's figures since it started. Counts are exact; timings are sampled when calls are very frequent.
 *
 * @param instance changes when the executor is made anew, and its figures begin again
 * @param outputs by stream, system streams included
 * @param busyNanos time spent working
 * @param heldBackNanos time spent waiting on backpressure or on max spout pending
 * @param queued tuples in the inbox now
 * @param pending a spout's open trees, or those that an acker tracks
 */
public record ExecutorStatistics(
        TaskRange tasks,
        String component,
        Kind kind,
        long instance,
        long uptimeNanos,
        Map<String, Output> outputs,
        Map<GlobalStreamId, Input> inputs,
        Histogram executeNanos,
        Histogram processNanos,
        Histogram completeNanos,
        long busyNanos,
        long heldBackNanos,
        long queued,
        long queueLimit,
        long pending,
        Optional<Stuck> stuck) {}
