package org.apache.storm.tuple;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The values of a tuple, in the order of its stream's fields. */
public class Values extends ArrayList<@Nullable Object> {
    private static final long serialVersionUID = -224861772797577471L;

    public Values() {}

    /** Holds the given values. {@code new Values(null)} holds one null. */
    public Values(@Nullable Object @Nullable ... values) {
        super(values == null ? 1 : values.length);
        if (values == null) {
            add(null);
            return;
        }
        for (Object value : values) {
            add(value);
        }
    }
}
