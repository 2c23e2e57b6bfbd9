package io.gale.ui.api;

import io.gale.generated.Count;
import io.gale.generated.Figures;
import io.gale.generated.InputStatistics;
import io.gale.generated.OutputStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Some streams, added up as Storm does: counts are summed, and latencies are weighted by their counts. */
record Streams(List<OutputStatistics> outputs, List<InputStatistics> inputs) {
    static Streams of(List<Figures> all, boolean withSystem) {
        return new Streams(
                all.stream()
                        .flatMap(figures -> figures.get_outputs().stream())
                        .filter(output -> withSystem || !output.is_system())
                        .toList(),
                all.stream()
                        .flatMap(figures -> figures.get_inputs().stream())
                        .filter(input -> withSystem || !input.is_system())
                        .toList());
    }

    long transferred() {
        return sum(outputs, OutputStatistics::get_transferred);
    }

    double completeMs() {
        return mean(outputs, OutputStatistics::get_complete_ms, OutputStatistics::get_acked);
    }

    double executeMs() {
        return mean(inputs, InputStatistics::get_execute_ms, InputStatistics::get_executed);
    }

    Row sent() {
        return new Row()
                .with("emitted", sum(outputs, OutputStatistics::get_emitted))
                .with("transferred", transferred());
    }

    /** What became of the trees that spouts began. */
    Row completed() {
        return new Row()
                .with("acked", sum(outputs, OutputStatistics::get_acked))
                .with("failed", sum(outputs, OutputStatistics::get_failed))
                .withDecimal("completeLatency", completeMs());
    }

    /** What bolts did with their input. */
    Row executed() {
        return new Row()
                .with("executed", sum(inputs, InputStatistics::get_executed))
                .with("acked", sum(inputs, InputStatistics::get_acked))
                .with("failed", sum(inputs, InputStatistics::get_failed))
                .withDecimal("executeLatency", executeMs())
                .withDecimal(
                        "processLatency", mean(inputs, InputStatistics::get_process_ms, InputStatistics::get_acked));
    }

    private static <S> long sum(List<S> streams, Function<S, Count> count) {
        return streams.stream().map(count).mapToLong(Count::get_total).sum();
    }

    private static <S> double mean(List<S> streams, ToDoubleFunction<S> mean, Function<S, Count> weight) {
        double total = streams.stream()
                .mapToDouble(stream ->
                        mean.applyAsDouble(stream) * weight.apply(stream).get_total())
                .sum();
        return total / Math.max(1, sum(streams, weight));
    }
}
