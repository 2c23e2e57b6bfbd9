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
 * An opaque source: a retried batch starts where the batch before it ended, and may end elsewhere than it did.
 *
 * @param <PartitionsT> what the coordinator knows of the partitions
 * @param <M> how far one partition has been read. The numbers in it should grow as it is read
 */
public interface IOpaquePartitionedTridentSpout<PartitionsT, PartitionT extends ISpoutPartition, M>
        extends ITridentDataSource {
    /** Makes one task's emitter. */
    Emitter<PartitionsT, PartitionT, M> getEmitter(Map<String, Object> conf, TopologyContext context);

    /** Makes the coordinator. */
    Coordinator<PartitionsT> getCoordinator(Map<String, Object> conf, TopologyContext context);

    /** Settings for this spout alone. */
    @Nullable
    Map<String, Object> getComponentConfiguration();

    /** The fields of its tuples. */
    Fields getOutputFields();

    /** Decides when a batch starts and which partitions it covers. */
    interface Coordinator<PartitionsT> {
        /** Whether a new batch should start. It is asked often, and must not block. */
        boolean isReady(long txid);

        /** Describes the partitions that there are now. */
        PartitionsT getPartitionsForBatch();

        /** Called when the task stops in good order. */
        void close();
    }

    /** Reads one task's partitions. */
    interface Emitter<PartitionsT, PartitionT extends ISpoutPartition, M> {
        /**
         * Emits what follows each partition's last position, which is null at first, and returns the new positions. A
         * retry may call this several times, until it has read as far as the try that failed.
         */
        Map<PartitionT, M> emitBatchNew(
                TransactionAttempt tx,
                TridentCollector collector,
                Set<PartitionT> partitions,
                Map<PartitionT, M> lastBatchMetaMap);

        /** Says which partitions this task reads from now on. */
        void refreshPartitions(List<PartitionT> partitionResponsibilities);

        /** Lists all partitions, in the same order in every task. */
        List<PartitionT> getOrderedPartitions(PartitionsT allPartitionInfo);

        /** Picks the partitions of the task at an index. By default they are dealt out in turn. */
        default List<PartitionT> getPartitionsForTask(
                int taskId, int numTasks, List<PartitionT> allPartitionInfoSorted) {
            return Dealing.share(allPartitionInfoSorted, taskId, numTasks);
        }

        /** Called when the task stops in good order. */
        void close();
    }
}
