package io.gale.trident.plan;

import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * A node's output.
 *
 * @param partitioning how it is spread over the reader's tasks; null if each partition stays as it is
 */
public record Tap(Node node, @Nullable Partitioning partitioning) {
    public Fields fields() {
        return node.fields;
    }
}
