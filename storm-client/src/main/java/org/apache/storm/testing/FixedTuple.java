package org.apache.storm.testing;

import java.io.Serializable;
import java.util.List;
import org.apache.storm.utils.Utils;

/** The values of a tuple, and the stream that it is on. */
public class FixedTuple implements Serializable {
    private static final long serialVersionUID = 1;

    public String stream;
    public List<Object> values;

    /** A tuple on the default stream. */
    public FixedTuple(List<Object> values) {
        this(Utils.DEFAULT_STREAM_ID, values);
    }

    public FixedTuple(String stream, List<Object> values) {
        this.stream = stream;
        this.values = values;
    }

    @Override
    public String toString() {
        return stream + ":<" + values + ">";
    }
}
