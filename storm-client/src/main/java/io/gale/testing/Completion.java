package io.gale.testing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.gale.state.checkpoint.CheckpointStream;
import io.gale.topology.Components;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.storm.ILocalCluster;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.testing.CompletableSpout;
import org.apache.storm.testing.CompleteTopologyParam;
import org.apache.storm.testing.FixedTuple;
import org.apache.storm.testing.FixedTupleSpout;
import org.apache.storm.testing.TupleCaptureBolt;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.Utils;

/** Runs a topology until its spouts are exhausted, and collects all that was emitted. */
public final class Completion {

    private Completion() {}

    /** Returns a copy of the topology with a bolt that subscribes to every stream. */
    public static StormTopology capture(StormTopology topology, TupleCaptureBolt capturer) {
        Map<GlobalStreamId, Grouping> inputs = new HashMap<>();
        Components.of(topology)
                .forEach((id, component) -> component
                        .get_streams()
                        .forEach((stream, info) -> inputs.put(
                                new GlobalStreamId(id, stream),
                                info.is_direct() ? Grouping.direct(new NullStruct()) : Grouping.fields(List.of()))));
        ComponentCommon common = new ComponentCommon(inputs, new HashMap<>());
        StormTopology captured = topology.deepCopy();
        captured.put_to_bolts(Utils.uuid(), new Bolt(ComponentObjects.write(capturer), common));
        return captured;
    }

    /** See {@code Testing.completeTopology}. */
    public static Map<String, List<FixedTuple>> run(
            ILocalCluster cluster, StormTopology submitted, CompleteTopologyParam param)
            throws TException, InterruptedException {
        TupleCaptureBolt capturer = new TupleCaptureBolt();
        StormTopology topology = capture(submitted, capturer);
        param.getMockedSources().getData().forEach((id, tuples) -> mock(topology, id, tuples));
        Map<String, CompletableSpout> spouts = spouts(topology);
        String name = requireNonNullElse(param.getTopologyName(), "topologytest-" + Utils.uuid());

        spouts.values().forEach(CompletableSpout::startup);
        Crashes crashes = new Crashes(cluster);
        cluster.submitTopology(name, param.getStormConf(), topology);
        try {
            Deadline deadline = new Deadline(param.getTimeoutMs());
            awaitExhausted(cluster, spouts, crashes, deadline);
            crashes.awaitIdle(cluster, deadline); // Tuples that nothing tracks may still be under way.
        } finally {
            cluster.killTopologyWithOpts(name, LocalCluster.KILL_NOW);
        }
        // Tests look at what close and cleanup have done.
        new Crashes(cluster).awaitIdle(cluster, new Deadline(param.getTimeoutMs()));
        if (!param.getCleanupState()) {
            return capturer.getAndClearResults();
        }
        spouts.values().forEach(CompletableSpout::clean);
        return capturer.getAndRemoveResults();
    }

    private static void mock(StormTopology topology, String id, List<FixedTuple> tuples) {
        SpoutSpec spout = topology.get_spouts().get(id);
        if (spout == null) {
            throw new IllegalArgumentException("There is mock data for \"" + id + "\", but the spouts are "
                    + new TreeSet<>(topology.get_spouts().keySet()));
        }
        spout.set_spout_object(ComponentObjects.write(new FixedTupleSpout(tuples)));
    }

    private static Map<String, CompletableSpout> spouts(StormTopology topology) {
        Map<String, CompletableSpout> spouts = new TreeMap<>();
        topology.get_spouts().forEach((id, spec) -> {
            if (ComponentObjects.read(id, spec.get_spout_object()) instanceof CompletableSpout spout) {
                spouts.put(id, spout);
            } else if (!id.equals(CheckpointStream.SPOUT)) { // That one brings no data.
                throw new IllegalArgumentException("Cannot complete the topology, since the spout \"" + id
                        + "\" never ends. Mock it with MockedSources, or have it implement CompletableSpout.");
            }
        });
        return spouts;
    }

    private static void awaitExhausted(
            ILocalCluster cluster, Map<String, CompletableSpout> spouts, Crashes crashes, Deadline deadline)
            throws InterruptedException {
        Supplier<List<String>> unfinished = () -> spouts.keySet().stream()
                .filter(id -> !requireNonNull(spouts.get(id)).isExhausted())
                .toList();
        while (!unfinished.get().isEmpty()) {
            crashes.check();
            deadline.pause(() -> "the tuples of " + unfinished.get() + " to be acked or failed."
                    + " Does every bolt ack its input?");
            if (Time.isSimulating()) {
                // Only when nothing else can happen, so that no tuple times out because the machine is slow.
                crashes.awaitIdle(cluster, deadline);
                if (!unfinished.get().isEmpty()) {
                    Time.advanceTimeSecs(1);
                }
            }
        }
    }
}
