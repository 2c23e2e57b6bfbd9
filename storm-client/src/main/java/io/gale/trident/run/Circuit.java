package io.gale.trident.run;

import io.gale.trident.operator.Operator;
import java.io.Serializable;
import java.util.List;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The operators that one group of streams has in one bolt, and how they are connected.
 *
 * <p>A batch passes in two phases. What is <i>late</i> ends in the commit phase, because it waits for the batch's turn
 * or lies behind something that does. Everything else ends while the batch is processed.
 *
 * @param master the id of the group's master, or null if the group serves DRPC requests
 * @param stream one of the group's streams, by whose progress commits are fenced
 * @param parts each after those that feed it
 */
public record Circuit(@Nullable String master, String stream, List<Part> parts, List<Inlet> inlets)
        implements Serializable {
    /** Whether its tasks must hear when it is a batch's turn to commit. */
    public boolean awaitsCommit() {
        return parts.stream().anyMatch(Part::awaitsCommit);
    }

    /**
     * An operator.
     *
     * @param inputs how many it has
     * @param links where its rows go in this bolt
     * @param routes where they go in others
     */
    public record Part(Operator operator, int inputs, boolean awaitsCommit, List<Link> links, List<Route> routes)
            implements Serializable {}

    /** One input of the part at an index. */
    public record Link(int part, int input) implements Serializable {}

    /** Rows from another component. Those on the default stream are a DRPC spout's requests, of one row each. */
    public record Inlet(String source, String stream, Link to, boolean late) implements Serializable {
        boolean isRequests() {
            return stream.equals(Utils.DEFAULT_STREAM_ID);
        }
    }
}
