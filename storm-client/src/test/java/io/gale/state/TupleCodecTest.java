package io.gale.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.task.DetachedTuple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class TupleCodecTest {
    private static final GeneralTopologyContext CONTEXT = new GeneralTopologyContext(
            new StormTopology(Map.of(), Map.of(), Map.of()),
            Map.of(Config.STORM_CLUSTER_MODE, "distributed"),
            Map.of(1, "source"),
            Map.of("source", List.of(1)),
            Map.of("source", Map.of("default", new Fields("n"))),
            "id");

    /** Like the engine's tuples, whose classes the tasks of a real worker cannot load. */
    private static final class HiddenTuple extends TupleImpl {
        HiddenTuple() {
            super(CONTEXT, new Values(7), "source", 1, "default");
        }
    }

    private record Latest(Tuple tuple) {}

    private final StateCodec codec = new StateCodec(Map.of(), CONTEXT);

    @Test
    void aTupleIsNeverStoredByTheNameOfASubclass() {
        Tuple tuple = new HiddenTuple();
        for (Object value :
                List.of(tuple, new ArrayList<>(List.of(tuple)), new HashMap<>(Map.of(1, tuple)), new Latest(tuple))) {
            byte[] stored = codec.write(value);

            assertThat(new String(stored, ISO_8859_1)).contains("TupleImp").doesNotContain("Hidden");
            assertThat(codec.write(codec.read(stored))).isEqualTo(stored);
        }
    }

    @Test
    void aDetachedTupleKeepsItsOwnForm() {
        List<Tuple> tuples = new ArrayList<>(List.of(DetachedTuple.of(new HiddenTuple())));

        assertThat((List<?>) codec.read(codec.write(tuples)))
                .singleElement()
                .isInstanceOfSatisfying(
                        DetachedTuple.class,
                        tuple -> assertThat(tuple.getValueByField("n")).isEqualTo(7));
    }
}
