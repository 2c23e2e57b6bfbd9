package org.apache.storm.trident.spout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deals partitions to tasks in turn. */
final class Dealing {
    private Dealing() {}

    static <P> List<P> share(@Nullable List<P> all, int task, int tasks) {
        List<P> share = new ArrayList<>();
        for (int i = task; all != null && i < all.size(); i += tasks) {
            share.add(all.get(i));
        }
        return share;
    }
}
