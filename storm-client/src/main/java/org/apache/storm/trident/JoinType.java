package org.apache.storm.trident;

import java.util.Arrays;
import java.util.List;

/** Whether a side of a join must have a key for the key to appear in the result. */
public enum JoinType {
    /** It must. */
    INNER,
    /** It need not; its fields are then null. */
    OUTER;

    /** One type for each side, in order. {@code mixed(INNER, OUTER)} is a left join. */
    public static List<JoinType> mixed(JoinType... types) {
        return Arrays.asList(types);
    }
}
