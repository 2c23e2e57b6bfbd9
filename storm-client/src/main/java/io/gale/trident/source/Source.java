package io.gale.trident.source;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.trident.spout.IOpaquePartitionedTridentSpout;
import org.apache.storm.trident.spout.IPartitionedTridentSpout;
import org.apache.storm.trident.spout.ITridentDataSource;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A spout of any kind. */
public interface Source extends Serializable {
    /**
     * Adapts one of Trident's own spouts.
     *
     * @throws IllegalArgumentException if it is of no known kind
     */
    static Source of(ITridentDataSource spout) {
        if (spout instanceof IBatchSpout batch) {
            return new BatchSource(batch);
        }
        if (spout instanceof ITridentSpout<?> general) {
            return new GeneralSource<>(general);
        }
        if (spout instanceof IPartitionedTridentSpout<?, ?, ?> transactional) {
            return new TransactionalSource<>(transactional);
        }
        if (spout instanceof IOpaquePartitionedTridentSpout<?, ?, ?> opaque) {
            return new OpaqueSource<>(opaque);
        }
        throw new IllegalArgumentException(spout.getClass().getName() + " is not one of Trident's kinds of spout.");
    }

    Fields fields();

    /** The spout's own settings. */
    @Nullable
    Map<String, Object> settings();

    /** Makes the part that runs in the master. */
    ITridentSpout.BatchCoordinator<Object> coordinator(
            String stream, Map<String, Object> conf, TopologyContext context);

    /** Makes the part that runs in one task of the spout. */
    Reader reader(String stream, Map<String, Object> conf, TopologyContext context);

    /** Whether its readers take part in commits. */
    default boolean commits() {
        return false;
    }

    /** Whether what its readers stored for a failed batch is void. */
    default boolean isOpaque() {
        return false;
    }
}
