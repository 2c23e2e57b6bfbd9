package io.gale.ui.metrics;

import io.gale.config.Settings;
import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.Control;
import io.gale.generated.Figures;
import io.gale.generated.InputStatistics;
import io.gale.generated.OutputStatistics;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyStatistics;
import io.gale.text.Json;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HexFormat;
import java.util.Objects;
import org.apache.storm.Config;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;

/**
 * What a topology's workers measure, by component. Counters are Nimbus's all-time totals, which run on while workers
 * and executors come and go.
 */
final class TopologyMetrics {
    private final Scrape scrape;
    private final Labels topology;

    private TopologyMetrics(Scrape scrape, Labels topology) {
        this.scrape = scrape;
        this.topology = topology;
    }

    static void collect(Control.Iface nimbus, TopologySummary summary, Labels labels, Scrape scrape) throws TException {
        TopologyMetrics metrics = new TopologyMetrics(scrape, labels);
        Settings conf = new Settings(Json.parseObject(nimbus.getTopologyConf(summary.get_id())));
        metrics.addPresent(nimbus.getTopologyStatistics(summary.get_name(), StatisticsWindow.TEN_SECONDS, false), conf);
        metrics.addTotals(nimbus.getTopologyStatistics(summary.get_name(), StatisticsWindow.ALL_TIME, false));
        UserMetrics.add(nimbus.getUserMetrics(summary.get_id()), labels, scrape);
    }

    private void addPresent(TopologyStatistics recent, Settings conf) {
        int executors = recent.get_components().stream()
                .mapToInt(ComponentFigures::get_num_executors)
                .sum();
        scrape.gauge(
                Metric.TOPOLOGY_WORKERS_WANTED, topology, Math.min(executors, conf.integer(Config.TOPOLOGY_WORKERS)));
        Bottleneck bottleneck = recent.get_bottleneck();
        scrape.gauge(
                Metric.TOPOLOGY_BOTTLENECK,
                topology.add("verdict", bottleneck.get_verdict().name())
                        .add("component", Objects.requireNonNullElse(bottleneck.get_component(), "")),
                1);
        for (ComponentFigures component : recent.get_components()) {
            Labels labels = topology.add("component", component.get_id());
            Figures figures = component.get_figures();
            scrape.gauge(Metric.COMPONENT_EXECUTORS, labels, component.get_num_executors());
            scrape.gauge(Metric.COMPONENT_TASKS, labels, component.get_num_tasks());
            scrape.gauge(Metric.COMPONENT_CAPACITY_RATIO, labels, figures.get_capacity());
            scrape.gauge(Metric.COMPONENT_HELD_BACK_RATIO, labels, figures.get_held_back());
            scrape.gauge(Metric.COMPONENT_QUEUED_TUPLES, labels, (double) figures.get_queued());
            scrape.gauge(Metric.COMPONENT_PENDING_TREES, labels, (double) figures.get_pending());
            scrape.gauge(Metric.COMPONENT_STUCK_CALLS, labels, component.get_stuck_size());
        }
    }

    /**
     * Prometheus would take totals that fell or leapt, as they do under a new Nimbus, for a burst of tuples. The epoch
     * begins new series instead. The system's streams and bolts are left out, so that a sum counts the user's tuples.
     */
    private void addTotals(TopologyStatistics allTime) {
        Labels ofEpoch = topology.add("epoch", HexFormat.of().toHexDigits(allTime.get_totals_epoch()));
        for (ComponentFigures component : allTime.get_components()) {
            Labels labels = ofEpoch.add("component", component.get_id());
            if (component.get_kind() == ComponentKind.SPOUT) {
                addSpout(component.get_figures(), labels);
            } else if (!Utils.isSystemId(component.get_id())) {
                addBolt(component.get_figures(), labels);
            }
        }
    }

    private void addSpout(Figures figures, Labels component) {
        for (OutputStatistics output : figures.get_outputs()) {
            if (!output.is_system()) {
                Labels labels = addOutput(output, component);
                scrape.counter(
                        Metric.SPOUT_ACKED_TUPLES, labels, output.get_acked().get_total());
                scrape.counter(
                        Metric.SPOUT_FAILED_TUPLES, labels, output.get_failed().get_total());
            }
        }
        scrape.histogram(Metric.SPOUT_COMPLETE_LATENCY_SECONDS, Histograms.of(figures.get_complete(), component));
    }

    private void addBolt(Figures figures, Labels component) {
        for (OutputStatistics output : figures.get_outputs()) {
            if (!output.is_system()) {
                addOutput(output, component);
            }
        }
        for (InputStatistics input : figures.get_inputs()) {
            if (!input.is_system()) {
                Labels labels = component.add("source", input.get_component()).add("stream", input.get_stream());
                scrape.counter(
                        Metric.BOLT_EXECUTED_TUPLES,
                        labels,
                        input.get_executed().get_total());
                scrape.counter(
                        Metric.BOLT_ACKED_TUPLES, labels, input.get_acked().get_total());
                scrape.counter(
                        Metric.BOLT_FAILED_TUPLES, labels, input.get_failed().get_total());
            }
        }
        scrape.histogram(Metric.BOLT_EXECUTE_LATENCY_SECONDS, Histograms.of(figures.get_execute(), component));
        scrape.histogram(Metric.BOLT_PROCESS_LATENCY_SECONDS, Histograms.of(figures.get_process(), component));
    }

    /** Returns the stream's labels. */
    private Labels addOutput(OutputStatistics output, Labels component) {
        Labels labels = component.add("stream", output.get_stream());
        scrape.counter(Metric.EMITTED_TUPLES, labels, output.get_emitted().get_total());
        scrape.counter(
                Metric.TRANSFERRED_TUPLES, labels, output.get_transferred().get_total());
        return labels;
    }
}
