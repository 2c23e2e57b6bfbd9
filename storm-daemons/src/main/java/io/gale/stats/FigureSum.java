package io.gale.stats;

import io.gale.generated.ComponentKind;
import io.gale.generated.Count;
import io.gale.generated.ExecutorRecord;
import io.gale.generated.Figures;
import io.gale.generated.InputStatistics;
import io.gale.generated.OutputStatistics;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds up the figures of one or more executors of a component. */
final class FigureSum {
    private final ComponentKind kind;
    private final Map<StreamKey, Flow> flows = new TreeMap<>(StreamKey.ORDER.thenComparing(StreamKey::isInput));
    private Row execute = Row.ZERO;
    private Row process = Row.ZERO;
    private Row complete = Row.ZERO;
    private double capacity;
    private double heldBack;
    private long queued;
    private long queueLimit;
    private long pending;

    /** Counts with their rates. Rates are added, not derived, since executors' windows differ in length. */
    private static final class Flow {
        final Map<Column, Double> rates = new EnumMap<>(Column.class);
        Row counts = Row.ZERO;

        void add(Row more, double seconds) {
            counts = counts.plus(more);
            for (Column column : Column.values()) {
                rates.merge(column, seconds > 0 ? more.get(column) / seconds : 0, Double::sum);
            }
        }

        void add(Flow other) {
            counts = counts.plus(other.counts);
            other.rates.forEach((column, rate) -> rates.merge(column, rate, Double::sum));
        }

        Count count(Column column) {
            return new Count(counts.get(column), rates.getOrDefault(column, 0.0));
        }
    }

    FigureSum(ComponentKind kind) {
        this.kind = kind;
    }

    /** Adds what an executor did in so many seconds, and what it holds now. */
    FigureSum add(Tally tally, double seconds, @Nullable ExecutorRecord live) {
        tally.streams()
                .forEach((key, counts) ->
                        flows.computeIfAbsent(key, none -> new Flow()).add(counts, seconds));
        execute = execute.plus(tally.execute());
        process = process.plus(tally.process());
        complete = complete.plus(tally.complete());
        capacity = Math.max(capacity, tally.busyShare());
        heldBack = Math.max(heldBack, tally.heldBackShare());
        if (live != null) {
            queued += live.get_queued();
            queueLimit += live.get_queue_limit();
            pending += live.get_pending();
        }
        return this;
    }

    Figures toFigures() {
        Flow own = sum(key -> kind == ComponentKind.ACKER || !key.isSystem());
        Row allInputs = sum(StreamKey::isInput).counts;
        Row allOutputs = sum(key -> !key.isInput()).counts;
        List<OutputStatistics> outputs = new ArrayList<>();
        List<InputStatistics> inputs = new ArrayList<>();
        flows.forEach((key, flow) -> {
            if (key.isInput()) {
                inputs.add(input(key, flow));
            } else {
                outputs.add(output(key, flow));
            }
        });
        return new Figures(
                own.count(Column.EMITTED),
                own.count(Column.TRANSFERRED),
                own.count(Column.EXECUTED),
                own.count(Column.ACKED),
                own.count(Column.FAILED),
                outputs,
                inputs,
                Buckets.describe(execute, Column.executeMs(allInputs), Column.executeTotalMs(allInputs)),
                Buckets.describe(process, Column.untilAckMs(allInputs), Column.untilAckTotalMs(allInputs)),
                Buckets.describe(complete, Column.untilAckMs(allOutputs), Column.untilAckTotalMs(allOutputs)),
                capacity,
                heldBack,
                queued,
                queueLimit,
                pending);
    }

    private Flow sum(Predicate<StreamKey> wanted) {
        Flow sum = new Flow();
        flows.forEach((key, flow) -> {
            if (wanted.test(key)) {
                sum.add(flow);
            }
        });
        return sum;
    }

    private static OutputStatistics output(StreamKey key, Flow flow) {
        return new OutputStatistics(
                key.name(),
                key.isSystem(),
                flow.count(Column.EMITTED),
                flow.count(Column.TRANSFERRED),
                flow.count(Column.ACKED),
                flow.count(Column.FAILED),
                Column.untilAckMs(flow.counts));
    }

    private static InputStatistics input(StreamKey key, Flow flow) {
        return new InputStatistics(
                key.source(),
                key.name(),
                key.isSystem(),
                flow.count(Column.EXECUTED),
                flow.count(Column.ACKED),
                flow.count(Column.FAILED),
                Column.executeMs(flow.counts),
                Column.untilAckMs(flow.counts));
    }
}
