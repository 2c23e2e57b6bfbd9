package org.apache.storm.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;

/** Collects what a component declares. */
public class OutputFieldsGetter implements OutputFieldsDeclarer {
    private final Map<String, StreamInfo> streams = new HashMap<>();

    @Override
    public void declare(Fields fields) {
        declare(false, fields);
    }

    @Override
    public void declare(boolean direct, Fields fields) {
        declareStream(Utils.DEFAULT_STREAM_ID, direct, fields);
    }

    @Override
    public void declareStream(String streamId, Fields fields) {
        declareStream(streamId, false, fields);
    }

    @Override
    public void declareStream(String streamId, boolean direct, Fields fields) {
        if (streamId == null) {
            throw new IllegalArgumentException("streamId can't be null");
        }
        if (streams.putIfAbsent(streamId, new StreamInfo(fields.toList(), direct)) != null) {
            throw new IllegalArgumentException("Fields for stream " + streamId + " already set");
        }
    }

    /** The streams declared so far, by id. */
    public Map<String, StreamInfo> getFieldsDeclaration() {
        return streams;
    }
}
