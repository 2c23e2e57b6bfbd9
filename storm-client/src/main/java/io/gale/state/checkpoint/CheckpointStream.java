package io.gale.state.checkpoint;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** The stream that follows a topology's data from its spouts to its last bolts. */
public final class CheckpointStream {
    /** The component id of the checkpoint spout. */
    public static final String SPOUT = "$checkpointspout";

    /** The stream's id. */
    public static final String ID = "$checkpoint";

    private CheckpointStream() {}

    /** Declares it. */
    public static void declare(OutputFieldsDeclarer declarer) {
        declarer.declareStream(ID, new Fields("txid", "action"));
    }

    /** Whether a tuple is one of its. */
    public static boolean carries(Tuple tuple) {
        return ID.equals(tuple.getSourceStreamId());
    }

    /**
     * Subscribes every bolt to the stream: that of each bolt that feeds it, and the checkpoint spout's in place of
     * other spouts. An edge that closes a cycle is left out, since a checkpoint would wait for itself there.
     */
    public static void mirrorEdges(StormTopology topology) {
        Map<String, Bolt> bolts = new TreeMap<>(topology.get_bolts());
        Map<String, Set<String>> sources = new HashMap<>();
        Set<String> visited = new HashSet<>();
        Stream.concat(topology.get_spouts().keySet().stream().sorted(), bolts.keySet().stream())
                .forEach(start -> walk(start, bolts, new HashSet<>(), visited, sources));
        bolts.forEach((id, bolt) -> {
            for (String source : sources.getOrDefault(id, Set.of(SPOUT))) {
                bolt.get_common().put_to_inputs(new GlobalStreamId(source, ID), Grouping.all(new NullStruct()));
            }
        });
    }

    private static void walk(
            String from,
            Map<String, Bolt> bolts,
            Set<String> path,
            Set<String> visited,
            Map<String, Set<String>> sources) {
        if (!visited.add(from)) {
            return;
        }
        path.add(from);
        bolts.forEach((to, bolt) -> {
            boolean fed = bolt.get_common().get_inputs().keySet().stream()
                    .anyMatch(input -> input.get_componentId().equals(from));
            if (fed && !path.contains(to)) {
                sources.computeIfAbsent(to, unused -> new HashSet<>()).add(bolts.containsKey(from) ? from : SPOUT);
                walk(to, bolts, path, visited, sources);
            }
        });
        path.remove(from);
    }
}
