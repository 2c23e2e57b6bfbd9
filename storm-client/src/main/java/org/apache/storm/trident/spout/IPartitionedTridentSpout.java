package org.apache.storm.trident.spout;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * A transactional source: each partition's share of a batch is recorded, and emitted again exactly on a retry.
 *
 * @param <PartitionsT> what the coordinator knows of the partitions
 * @param <T> the record of one partition's share of one batch
 */
public interface IPartitionedTridentSpout<PartitionsT, PartitionT extends ISpoutPartition, T>
        extends ITridentDataSource {
    /** Makes the coordinator. */
    Coordinator<PartitionsT> getCoordinator(Map<String, Object> conf, TopologyContext context);

    /** Makes one task's emitter. */
    Emitter<PartitionsT, PartitionT, T> getEmitter(Map<String, Object> conf, TopologyContext context);

    /** Settings for this spout alone. */
    @Nullable
    Map<String, Object> getComponentConfiguration();

    /** The fields of its tuples. */
    Fields getOutputFields();

    /** Decides when a batch starts and which partitions it covers. */
    interface Coordinator<PartitionsT> {
        /** Describes the partitions that there are now. */
        PartitionsT getPartitionsForBatch();

        /** Whether a new batch should start. It is asked often, and must not block. */
        boolean isReady(long txid);

        /** Called when the task stops in good order. */
        void close();
    }

    /** Reads one task's partitions. */
    interface Emitter<PartitionsT, PartitionT extends ISpoutPartition, X> {
        /** Lists all partitions, in the same order in every task. */
        List<PartitionT> getOrderedPartitions(PartitionsT allPartitionInfo);

        /** Emits what follows each partition's last record, which is null at first. Returns the new records. */
        Map<PartitionT, X> emitBatchNew(
                TransactionAttempt tx,
                TridentCollector collector,
                Set<PartitionT> partitions,
                Map<PartitionT, X> lastPartitionMetaMap);

        /** Says which partitions this task reads from now on. */
        void refreshPartitions(List<PartitionT> partitionResponsibilities);

        /** Emits again exactly what a record describes. */
        void reEmitPartitionBatch(
                TransactionAttempt tx, TridentCollector collector, PartitionT partition, X partitionMeta);

        /** Picks the partitions of the task at an index. By default they are dealt out in turn. */
        default List<PartitionT> getPartitionsForTask(
                int taskId, int numTasks, List<PartitionT> allPartitionInfoSorted) {
            return Dealing.share(allPartitionInfoSorted, taskId, numTasks);
        }

        /** Called when the task stops in good order. */
        void close();
    }
}
