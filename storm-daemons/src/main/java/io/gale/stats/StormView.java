package io.gale.stats;

import io.gale.generated.ComponentKind;
import io.gale.generated.StatisticsWindow;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.storm.generated.BoltStats;
import org.apache.storm.generated.ExecutorSpecificStats;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.SpoutStats;

/** One executor's figures in Storm's Thrift types. */
final class StormView {
    private static final Map<String, StatisticsWindow> WINDOWS = Map.of(
            "600", StatisticsWindow.TEN_MINUTES,
            "10800", StatisticsWindow.THREE_HOURS,
            "86400", StatisticsWindow.ONE_DAY,
            ":all-time", StatisticsWindow.ALL_TIME);

    /** Storm's clients take this for the share of tuples that were counted. */
    private static final double SAMPLE_RATE = 1.0;

    private final Map<String, Tally> windows = new HashMap<>();

    private StormView(Reading executor) {
        WINDOWS.forEach((key, window) -> windows.put(key, executor.in(window)));
    }

    static ExecutorStats of(Reading executor) {
        StormView view = new StormView(executor);
        return new ExecutorStats(
                view.table(key -> !key.isInput(), StreamKey::name, counts -> counts.get(Column.EMITTED)),
                view.table(key -> !key.isInput(), StreamKey::name, counts -> counts.get(Column.TRANSFERRED)),
                executor.kind() == ComponentKind.SPOUT ? view.spout() : view.bolt(),
                SAMPLE_RATE);
    }

    private ExecutorSpecificStats spout() {
        return ExecutorSpecificStats.spout(new SpoutStats(
                byOwnStream(counts -> counts.get(Column.ACKED)),
                byOwnStream(counts -> counts.get(Column.FAILED)),
                byOwnStream(Column::untilAckMs)));
    }

    private ExecutorSpecificStats bolt() {
        return ExecutorSpecificStats.bolt(new BoltStats(
                byInput(counts -> counts.get(Column.ACKED)),
                byInput(counts -> counts.get(Column.FAILED)),
                byInput(Column::untilAckMs),
                byInput(counts -> counts.get(Column.EXECUTED)),
                byInput(Column::executeMs)));
    }

    private <V> Map<String, Map<String, V>> byOwnStream(Function<Row, V> figure) {
        return table(key -> !key.isInput() && !key.isSystem(), StreamKey::name, figure);
    }

    private <V> Map<String, Map<GlobalStreamId, V>> byInput(Function<Row, V> figure) {
        return table(StreamKey::isInput, key -> new GlobalStreamId(key.source(), key.name()), figure);
    }

    private <K, V> Map<String, Map<K, V>> table(
            Predicate<StreamKey> wanted, Function<StreamKey, K> name, Function<Row, V> figure) {
        Map<String, Map<K, V>> table = new HashMap<>();
        windows.forEach((window, tally) -> {
            Map<K, V> byStream = new HashMap<>();
            tally.streams().forEach((key, counts) -> {
                if (wanted.test(key)) {
                    byStream.put(name.apply(key), figure.apply(counts));
                }
            });
            table.put(window, byStream);
        });
        return table;
    }
}
