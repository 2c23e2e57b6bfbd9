package io.gale.cluster;

import org.jspecify.annotations.Nullable;

/**
 * What the store holds of one topology's state. Its size does not depend on the number of tasks.
 *
 * @param manifest a {@link StateManifest}, or null while no state has been written
 * @param committedTxid of the last checkpoint that changed anything
 * @param reservedTxid no higher one has been given out
 */
public record StateRecord(@Nullable StoredFile manifest, long committedTxid, long reservedTxid) {
    /** That of a topology that has had no checkpoint. */
    public static final StateRecord NONE = new StateRecord(null, -1, -1);
}
