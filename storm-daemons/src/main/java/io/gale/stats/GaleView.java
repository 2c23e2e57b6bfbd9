package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.Count;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.ExecutorRecord;
import io.gale.generated.Figures;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.StuckCall;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ExecutorInfo;

/** A topology's figures in Gale's own Thrift types. */
final class GaleView {
    private GaleView() {}

    static List<ComponentFigures> of(Survey survey, StatisticsWindow window) {
        Map<String, List<Reading>> components = new LinkedHashMap<>();
        FlowOrder.of(survey.outline().topology()).forEach(id -> components.put(id, new ArrayList<>()));
        for (Reading reading : survey.readings()) {
            components
                    .computeIfAbsent(reading.component(), acker -> new ArrayList<>())
                    .add(reading);
        }
        return components.values().stream()
                .filter(readings -> !readings.isEmpty())
                .map(readings -> component(readings, window, survey.outline()))
                .toList();
    }

    private static ComponentFigures component(List<Reading> readings, StatisticsWindow window, Outline topology) {
        Reading first = readings.get(0);
        FigureSum sum = new FigureSum(first.kind());
        List<ExecutorFigures> executors = new ArrayList<>();
        for (Reading reading : readings) {
            Tally tally = reading.in(window);
            // An all-time tally may hold several earlier executors that ran side by side.
            double seconds =
                    (window == StatisticsWindow.ALL_TIME ? topology.uptime().toNanos() : tally.nanos()) / 1e9;
            sum.add(tally, seconds, reading.live());
            executors.add(executor(
                    reading,
                    new FigureSum(first.kind())
                            .add(tally, seconds, reading.live())
                            .toFigures()));
        }
        List<StuckCall> stuck = executors.stream()
                .filter(ExecutorFigures::is_set_stuck)
                .map(ExecutorFigures::get_stuck)
                .toList();
        int tasks =
                readings.stream().map(Reading::tasks).mapToInt(TaskRange::size).sum();
        ComponentFigures component = new ComponentFigures(
                first.component(), first.kind(), tasks, readings.size(), sum.toFigures(), stuck, executors);
        DoubleSummaryStatistics rates = executors.stream()
                .map(ExecutorFigures::get_figures)
                .map(first.kind() == ComponentKind.SPOUT ? Figures::get_emitted : Figures::get_executed)
                .mapToDouble(Count::get_per_second)
                .summaryStatistics();
        if (rates.getCount() > 1 && rates.getSum() > 0) {
            component.set_skew(rates.getMax() / rates.getAverage());
        }
        component.set_num_silent((int)
                readings.stream().filter(reading -> reading.live() == null).count());
        return component;
    }

    private static ExecutorFigures executor(Reading reading, Figures figures) {
        ExecutorRecord live = reading.live();
        double uptime =
                live == null ? 0 : History.read(live, StatisticsWindow.ALL_TIME).nanos() / 1e9;
        ExecutorInfo tasks =
                new ExecutorInfo(reading.tasks().first(), reading.tasks().last());
        ExecutorFigures executor = new ExecutorFigures(tasks, live != null, uptime, figures);
        WorkerAddress worker = reading.worker();
        if (worker != null) {
            executor.set_host(worker.host());
            executor.set_port(worker.port());
        }
        if (live != null) {
            executor.set_stuck(live.get_stuck());
        }
        return executor;
    }
}
