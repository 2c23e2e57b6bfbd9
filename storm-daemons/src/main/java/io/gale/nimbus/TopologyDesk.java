package io.gale.nimbus;

import io.gale.cluster.TopologyRecord;
import io.gale.generated.RebalanceProgress;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.TopologyGlance;
import io.gale.generated.TopologyStatistics;
import io.gale.generated.TopologyTimeline;
import io.gale.generated.UserMetric;
import io.gale.generated.WorkerState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Answers questions about topologies. Statistics are added on the caller's thread, not the leader's. Thread-safe. */
final class TopologyDesk {
    private final Leadership leadership;
    private final StatisticsDesk statistics;
    private final ShownSettings settings;

    /** How a call names its topology. */
    interface Which {
        TopologyRecord in(Ledger ledger) throws NotAliveException;

        static Which named(String name) {
            return ledger -> ledger.requireNamed(name);
        }

        static Which withId(String id) {
            return ledger -> ledger.requireId(id);
        }
    }

    private interface Question<T> {
        T ask(Leader leader, TopologyRecord topology) throws TException;
    }

    private record Found(TopologyInfo info, TopologyRecord topology, Optional<Definition> definition) {}

    TopologyDesk(Leadership leadership, StatisticsDesk statistics, ShownSettings settings) {
        this.leadership = leadership;
        this.statistics = statistics;
        this.settings = settings;
    }

    TopologySummary summary(Which which) throws TException {
        return ask(which, (leader, topology) -> new Summaries(leader).summary(topology));
    }

    TopologyInfo info(Which which, @Nullable GetInfoOptions options) throws TException {
        NumErrorsChoice errors =
                options != null && options.is_set_num_err_choice() ? options.get_num_err_choice() : NumErrorsChoice.ALL;
        Found found = ask(
                which,
                (leader, topology) -> new Found(
                        new Summaries(leader).info(topology, errors), topology, leader.definitionOf(topology)));
        found.definition().ifPresent(definition -> statistics.addTo(found.info(), found.topology(), definition));
        return found.info();
    }

    String conf(Which which) throws TException {
        return settings.ofTopology(ask(
                which,
                (leader, topology) -> topology.shape()
                        .applyTo(leader.requireDefinition(topology).conf())));
    }

    StormTopology structure(Which which) throws TException {
        return ask(
                which,
                (leader, topology) -> leader.requireDefinition(topology)
                        .topologyIn(topology.shape())
                        .deepCopy());
    }

    LogConfig logLevels(Which which) throws TException {
        return Summaries.logConfig(find(which));
    }

    Map<String, List<ErrorInfo>> errors(Which which) throws TException {
        return ask(which, (leader, topology) -> new Summaries(leader).errors(topology, NumErrorsChoice.ALL));
    }

    RebalanceProgress rebalanceProgress(Which which) throws TException {
        return ask(which, RebalanceReport::of);
    }

    TopologyStatistics statistics(Which which, @Nullable StatisticsWindow window, boolean withExecutors)
            throws TException {
        TopologyRecord topology = find(which);
        Definition definition = leadership.ask(leader -> leader.requireDefinition(topology));
        return statistics.describe(
                topology, definition, Objects.requireNonNullElse(window, StatisticsWindow.ALL_TIME), withExecutors);
    }

    List<UserMetric> userMetrics(Which which) throws TException {
        return statistics.metrics().of(find(which));
    }

    TopologyTimeline timeline(Which which, @Nullable String component, @Nullable StatisticsWindow window)
            throws TException {
        return statistics.timeline(
                find(which).id(), component, Objects.requireNonNullElse(window, StatisticsWindow.TEN_MINUTES));
    }

    /** Of all topologies, if the id is null. */
    List<WorkerState> workers(@Nullable String id) throws TException {
        return leadership.ask(leader -> WorkerStates.of(leader, oneOrAll(leader, id)));
    }

    /** Likewise. */
    List<TopologyGlance> glances(@Nullable String id) throws TException {
        return leadership.ask(leader -> statistics.glances(leader, oneOrAll(leader, id)));
    }

    private TopologyRecord find(Which which) throws TException {
        return ask(which, (leader, topology) -> topology);
    }

    private <T> T ask(Which which, Question<T> question) throws TException {
        return leadership.ask(leader -> question.ask(leader, which.in(leader.ledger())));
    }

    private static List<TopologyRecord> oneOrAll(Leader leader, @Nullable String id) {
        return leader.ledger().all().stream()
                .filter(topology -> id == null || topology.id().equals(id))
                .toList();
    }
}
