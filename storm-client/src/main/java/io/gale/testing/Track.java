package io.gale.testing;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.hooks.info.BoltExecuteInfo;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.utils.Utils;

/** The tuples that the tracked topologies of one cluster have sent and executed. Thread-safe. */
public final class Track {
    private static final Map<String, Track> BY_ID = new ConcurrentHashMap<>();

    private final AtomicInteger spoutEmitted = new AtomicInteger();
    private final AtomicInteger transferred = new AtomicInteger();
    private final AtomicInteger processed = new AtomicInteger();

    private Track() {}

    /** The counts under an id, from zero if it is new. */
    public static Track of(String id) {
        return BY_ID.computeIfAbsent(id, unused -> new Track());
    }

    /** Frees the counts under an id. */
    public static void forget(String id) {
        BY_ID.remove(id);
    }

    public int spoutEmitted() {
        return spoutEmitted.get();
    }

    /** A count by Storm's name for it. */
    public int amount(String key) {
        return switch (key) {
            case "spout-emitted" -> spoutEmitted.get();
            case "transferred" -> transferred.get();
            case "processed" -> processed.get();
            default ->
                throw new IllegalArgumentException(
                        "There is no count \"" + key + "\". Ask for spout-emitted, transferred or processed.");
        };
    }

    /** A hook that counts what its task does. It leaves out system streams, such as ticks and metrics. */
    public ITaskHook hook(boolean spout) {
        return new BaseTaskHook() {
            @Override
            public void emit(EmitInfo info) {
                if (!Utils.isSystemId(info.stream)) {
                    transferred.addAndGet(info.outTasks.size());
                    spoutEmitted.addAndGet(spout ? 1 : 0);
                }
            }

            @Override
            public void boltExecute(BoltExecuteInfo info) {
                if (!Utils.isSystemId(info.tuple.getSourceStreamId())) {
                    processed.incrementAndGet();
                }
            }
        };
    }

    @Override
    public String toString() {
        return spoutEmitted + " emitted by spouts, " + transferred + " transferred, " + processed + " processed";
    }
}
