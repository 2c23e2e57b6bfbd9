package io.gale.window.bolt;

import io.gale.task.DetachedTuple;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** The form of a late stream: one field, which holds the late tuple. */
public final class LateTuple {
    public static final String FIELD = "late_tuple";

    private LateTuple() {}

    /** Declares the late stream that a windowed bolt's own settings name, if they name one. */
    public static void declareStream(IComponent bolt, OutputFieldsDeclarer declarer) {
        Map<String, Object> conf = bolt.getComponentConfiguration();
        if (conf != null && conf.get(Config.TOPOLOGY_BOLTS_LATE_TUPLE_STREAM) instanceof String stream) {
            declarer.declareStream(stream, new Fields(FIELD));
        }
    }

    static Values of(Tuple late) {
        return new Values(DetachedTuple.of(late));
    }
}
