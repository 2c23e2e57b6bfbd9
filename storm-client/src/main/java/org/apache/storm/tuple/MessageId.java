package org.apache.storm.tuple;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The trees that a tuple belongs to: for each root, the id of the edge that leads to the tuple. */
public class MessageId {
    private final Map<Long, Long> anchorsToIds;

    protected MessageId(Map<Long, Long> anchorsToIds) {
        this.anchorsToIds = anchorsToIds;
    }

    /** Draws an id for a root or an edge. */
    public static long generateId(Random random) {
        return random.nextLong();
    }

    /** The id of a tuple that is in no tree. */
    public static MessageId makeUnanchored() {
        return makeId(Collections.emptyMap());
    }

    /** The id of a tuple with the given edge id under each root. */
    public static MessageId makeId(Map<Long, Long> anchorsToIds) {
        return new MessageId(anchorsToIds);
    }

    /** The id of a tuple in one tree. */
    public static MessageId makeRootId(long root, long edge) {
        return makeId(new HashMap<>(Map.of(root, edge)));
    }

    /** Reads what {@link #serialize} wrote. */
    public static MessageId deserialize(Input in) throws IOException {
        Map<Long, Long> anchorsToIds = new HashMap<>();
        for (int left = in.readInt(true); left > 0; left--) {
            anchorsToIds.put(in.readLong(), in.readLong());
        }
        return makeId(anchorsToIds);
    }

    /** The edge ids by root. */
    public Map<Long, Long> getAnchorsToIds() {
        return anchorsToIds;
    }

    /** The roots. */
    public Set<Long> getAnchors() {
        return anchorsToIds.keySet();
    }

    /** Writes the number of roots, then each root with its edge id. */
    public void serialize(Output out) throws IOException {
        out.writeInt(anchorsToIds.size(), true);
        anchorsToIds.forEach((root, edge) -> {
            out.writeLong(root);
            out.writeLong(edge);
        });
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MessageId that && anchorsToIds.equals(that.anchorsToIds);
    }

    @Override
    public int hashCode() {
        return anchorsToIds.hashCode();
    }

    @Override
    public String toString() {
        return anchorsToIds.toString();
    }
}
