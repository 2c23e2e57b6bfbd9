package io.gale.state.checkpoint;

import static java.util.Objects.requireNonNull;

import java.util.UUID;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * One asking of a step, as it travels on the checkpoint stream. The field {@code action} holds the step and a mark.
 *
 * @param mark tells a repetition from the round before it, whose tuples may still be on their way
 */
record Round(Step step, long txid, String mark) {
    static Round fresh(Step step, long txid) {
        return new Round(step, txid, UUID.randomUUID().toString());
    }

    static Round in(Tuple tuple) {
        String action = requireNonNull(tuple.getString(1));
        int gap = action.indexOf(' ');
        return new Round(
                Step.valueOf(action.substring(0, gap)), requireNonNull(tuple.getLong(0)), action.substring(gap + 1));
    }

    Values values() {
        return new Values(txid, step + " " + mark);
    }
}
