package io.gale.trident.run;

import io.gale.trident.row.BatchTags;
import io.gale.trident.row.Rows;
import java.io.Serializable;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;

/**
 * A stream of rows from one node to another in the next bolt.
 *
 * @param target that bolt's id
 */
public record Route(String stream, Fields fields, String target, Aim aim) implements Serializable {
    /** Who picks the task that a row goes to. */
    public enum Aim {
        /** The subscriber's grouping. */
        GROUPING,
        /** The sender: the task with its own index. */
        SAME_INDEX,
        /** The sender: one task for the whole batch. */
        BY_BATCH
    }

    void declare(OutputFieldsDeclarer declarer) {
        declarer.declareStream(stream, aim != Aim.GROUPING, Rows.concat(new Fields(BatchTags.FIELD), fields));
        declarer.declareStream(Messages.endOf(stream), true, Messages.END_FIELDS);
    }
}
