package io.gale.streams.plan;

import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A stream that leads into a bolt, grouped by a field or else shuffled. */
record Subscription(
        String component, String stream, @Nullable String keyField) {
    void declare(BoltDeclarer bolt, int tasks) {
        if (tasks == 1) {
            // One task needs no hash of the key, and must stay the only one if its tasks are ever set anew.
            bolt.globalGrouping(component, stream);
        } else if (keyField != null) {
            bolt.fieldsGrouping(component, stream, new Fields(keyField));
        } else {
            bolt.shuffleGrouping(component, stream);
        }
    }
}
