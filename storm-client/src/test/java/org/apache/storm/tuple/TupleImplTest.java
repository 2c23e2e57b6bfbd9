package org.apache.storm.tuple;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.gale.task.TupleSource;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.task.GeneralTopologyContext;
import org.junit.jupiter.api.Test;

class TupleImplTest {
    private static final Fields FIELDS = new Fields("word", "count");

    @Test
    void readsByPositionAndByName() {
        Tuple tuple = delivered("distributed", new Object[] {"gale", 3});

        assertThat(tuple.getString(0)).isEqualTo("gale");
        assertThat(tuple.getIntegerByField("count")).isEqualTo(3);
        assertThat(tuple.select(new Fields("count", "word"))).containsExactly(3, "gale");
        assertThatExceptionOfType(ClassCastException.class).isThrownBy(() -> tuple.getLong(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tuple.getValueByField("wrod"))
                .withMessageContainingAll("wrod", "[word, count]");
    }

    @Test
    void changingItsValuesChangesNoOtherTuple() {
        Object[] shared = {"gale", 3};
        Tuple changed = delivered("distributed", shared);

        changed.getValues().set(0, "breeze");
        changed.getValues().add(true);

        assertThat(changed.getStringByField("word")).isEqualTo("breeze");
        assertThat(changed.size()).isEqualTo(3);
        assertThat(shared).containsExactly("gale", 3);
    }

    @Test
    void localModeChecksArityAndForbidsChanges() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new TupleImpl(context("local"), new Values("gale"), "split", 1, "default"))
                .withMessageContaining("Expected 2 fields but got 1");
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() ->
                        delivered("local", new Object[] {"gale", 3}).getValues().clear());
    }

    @Test
    void aCopyKeepsTheMessageIdAndAckValue() {
        TupleImpl original = new TupleImpl(
                context("local"), new Values("gale", 3), "split", 1, "default", MessageId.makeRootId(5, 6));
        original.updateAckVal(9);

        TupleImpl copy = new TupleImpl(original);

        assertThat(copy.getMessageId().getAnchorsToIds()).isEqualTo(Map.of(5L, 6L));
        assertThat(copy.getAckVal()).isEqualTo(9);
        assertThat(copy.getValueByField("word")).isEqualTo("gale");
        assertThat(copy).isNotEqualTo(original);
    }

    private static Tuple delivered(String mode, Object[] values) {
        return new TupleImpl(new TupleSource(context(mode), "split", 1, "default", FIELDS), values);
    }

    private static GeneralTopologyContext context(String mode) {
        return new GeneralTopologyContext(
                null,
                Map.of(Config.STORM_CLUSTER_MODE, mode),
                Map.of(1, "split"),
                null,
                Map.of("split", Map.of("default", FIELDS)),
                "id");
    }
}
