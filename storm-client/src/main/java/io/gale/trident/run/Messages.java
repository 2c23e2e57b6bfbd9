package io.gale.trident.run;

import static java.util.Objects.requireNonNull;

import io.gale.trident.row.BatchTags;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/**
 * What Trident's components tell each other. Each tuple starts with its batch's tag.
 *
 * <p>Rows are not tracked. Each sender ends its part of a batch with a count for every receiver, and only those ends
 * and the master's messages are anchored. So a batch has two small trees: one for processing, and one for the commit.
 */
public final class Messages {
    /** From the master to the spouts: emit a batch. The last two fields have an entry for each stream of the group. */
    public static final String BATCH = "$batch";

    /** From the master: the batch is processed, and all before it have committed. */
    public static final String COMMIT = "$commit";

    /** From the master to the spouts, untracked: the batch has committed. */
    public static final String SUCCESS = "$success";

    static final Fields BATCH_FIELDS = new Fields(BatchTags.FIELD, "oldest", "generations", "metadata");
    static final Fields COMMIT_FIELDS = new Fields(BatchTags.FIELD, "generation");
    static final Fields SUCCESS_FIELDS = new Fields(BatchTags.FIELD);
    static final Fields END_FIELDS = new Fields(BatchTags.FIELD, "oldest", "rows");

    private Messages() {}

    /** The direct stream on which senders end their parts of a stream of rows. */
    public static String endOf(String stream) {
        return "$coord-" + stream;
    }

    static long tag(Tuple message) {
        return number(message, 0);
    }

    static long number(Tuple message, int field) {
        return ((Number) requireNonNull(message.getValue(field))).longValue();
    }
}
