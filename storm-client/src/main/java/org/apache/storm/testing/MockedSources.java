package org.apache.storm.testing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/** The tuples that spouts are to emit in place of their own, by spout id. */
public class MockedSources {
    private final Map<String, List<FixedTuple>> data = new HashMap<>();

    public MockedSources() {}

    /** Starts with a copy of these. */
    public MockedSources(Map<String, List<FixedTuple>> data) {
        data.forEach((spout, tuples) -> this.data.put(spout, new ArrayList<>(tuples)));
    }

    /** Adds tuples on one stream. With none, the spout is still mocked, and emits nothing. */
    public void addMockData(String spoutId, String streamId, Values... valueses) {
        List<FixedTuple> tuples = data.computeIfAbsent(spoutId, spout -> new ArrayList<>());
        for (Values values : valueses) {
            tuples.add(new FixedTuple(streamId, values));
        }
    }

    /** Adds tuples on the default stream. */
    public void addMockData(String spoutId, Values... valueses) {
        addMockData(spoutId, Utils.DEFAULT_STREAM_ID, valueses);
    }

    /** The live map of tuples, by spout id. */
    public Map<String, List<FixedTuple>> getData() {
        return data;
    }
}
