package io.gale.stats;

import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Input;
import io.gale.engine.stats.Output;
import io.gale.generated.StreamTally;
import io.gale.generated.TallyRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.HdrHistogram.Histogram;

/**
 * What was done in some span of time. Tallies add up over executors, and the difference of two of one executor is what
 * it did in between; windows and totals are made of nothing else.
 *
 * @param times the nanoseconds that passed, that were spent working, and that were spent held back
 * @param streams the {@link Column}s of each stream
 * @param execute a histogram of {@link Buckets}, as are the next two
 */
record Tally(Row times, Map<StreamKey, Row> streams, Row execute, Row process, Row complete) {
    static final Tally NOTHING = new Tally(Row.ZERO, Map.of(), Row.ZERO, Row.ZERO, Row.ZERO);

    /** Reads an executor's figures. What is unchanged is shared with the earlier tally, so idle ones take no memory. */
    static Tally of(ExecutorStatistics now, Tally earlier) {
        Map<StreamKey, Row> streams = new HashMap<>();
        now.outputs().forEach((stream, output) -> {
            StreamKey key = new StreamKey(null, stream);
            streams.put(key, columns(output, earlier.streams.getOrDefault(key, Row.ZERO)));
        });
        now.inputs().forEach((stream, input) -> {
            StreamKey key = new StreamKey(stream.get_componentId(), stream.get_streamId());
            streams.put(key, columns(input, earlier.streams.getOrDefault(key, Row.ZERO)));
        });
        return new Tally(
                Row.of(now.uptimeNanos(), now.busyNanos(), now.heldBackNanos()),
                streams.equals(earlier.streams) ? earlier.streams : Map.copyOf(streams),
                buckets(now.executeNanos(), earlier.execute),
                buckets(now.processNanos(), earlier.process),
                buckets(now.completeNanos(), earlier.complete));
    }

    private static Row columns(Output out, Row earlier) {
        return Row.of(
                out.emitted(),
                out.transferred(),
                out.acked(),
                out.failed(),
                out.complete().count(),
                out.complete().totalNanos(),
                0,
                0,
                0,
                Column.rough(
                        earlier,
                        Column.UNTIL_ACK_ROUGH,
                        Column.UNTIL_ACK_NANOS,
                        out.complete().totalNanos()));
    }

    private static Row columns(Input in, Row earlier) {
        return Row.of(
                0,
                0,
                in.acked(),
                in.failed(),
                in.process().count(),
                in.process().totalNanos(),
                in.executed(),
                in.execute().count(),
                in.execute().totalNanos(),
                Column.rough(
                        earlier,
                        Column.UNTIL_ACK_ROUGH,
                        Column.UNTIL_ACK_NANOS,
                        in.process().totalNanos()),
                Column.rough(
                        earlier,
                        Column.EXECUTE_ROUGH,
                        Column.EXECUTE_NANOS,
                        in.execute().totalNanos()));
    }

    private static Row buckets(Histogram now, Row earlier) {
        return now.getTotalCount() == earlier.sum() ? earlier : Buckets.of(now);
    }

    static Tally from(TallyRecord record) {
        Map<StreamKey, Row> streams = new HashMap<>();
        for (StreamTally stream : record.get_streams()) {
            streams.put(new StreamKey(stream.get_component(), stream.get_stream()), Row.from(stream.get_counts()));
        }
        return new Tally(
                Row.from(record.get_times()),
                streams,
                Row.from(record.get_execute()),
                Row.from(record.get_process()),
                Row.from(record.get_complete()));
    }

    TallyRecord toRecord() {
        List<StreamTally> records = new ArrayList<>();
        streams.forEach((key, counts) -> {
            StreamTally stream = new StreamTally(key.name(), counts.toRecord());
            stream.set_component(key.source());
            records.add(stream);
        });
        return new TallyRecord(times.toRecord(), records, execute.toRecord(), process.toRecord(), complete.toRecord());
    }

    long nanos() {
        return times.get(0);
    }

    double busyShare() {
        return share(times.get(1));
    }

    double heldBackShare() {
        return share(times.get(2));
    }

    private double share(long part) {
        // The three times are read a moment apart.
        return nanos() <= 0 ? 0 : Math.max(0, Math.min(1, (double) part / nanos()));
    }

    boolean hasTuples() {
        return !streams.values().stream().allMatch(Row::isZero);
    }

    Tally plus(Tally other) {
        return combine(other, Row::plus);
    }

    Tally minus(Tally earlier) {
        return combine(earlier, Row::minus);
    }

    private Tally combine(Tally other, BinaryOperator<Row> operator) {
        Map<StreamKey, Row> combined = new HashMap<>(streams);
        other.streams.forEach((key, counts) ->
                combined.put(key, operator.apply(streams.getOrDefault(key, Row.ZERO), counts)));
        return new Tally(
                operator.apply(times, other.times),
                combined,
                operator.apply(execute, other.execute),
                operator.apply(process, other.process),
                operator.apply(complete, other.complete));
    }
}
