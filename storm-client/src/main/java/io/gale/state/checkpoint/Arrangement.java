package io.gale.state.checkpoint;

import io.gale.config.ConfigRules;
import io.gale.config.Settings;
import io.gale.state.durable.DurableState;
import io.gale.state.durable.StateClient;
import io.gale.topology.Components;
import io.gale.topology.TaskLayout;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.state.InMemoryKeyValueState;
import org.apache.storm.state.State;
import org.apache.storm.state.StateFactory;
import org.apache.storm.task.TopologyContext;

/**
 * How a topology's checkpoints are made. The spout and every task work it out alike.
 *
 * @param answered whether there are ackers, without which the spout hears no answers
 * @param providerConf the settings of a provider that the topology or one of its bolts names
 * @param renewEvery how long tuples may wait for a checkpoint before their timeouts are restarted
 */
record Arrangement(boolean answered, Optional<Map<String, Object>> providerConf, Duration renewEvery) {
    private static final int RENEWALS_PER_TIMEOUT = 8;

    static Arrangement of(TopologyContext context) {
        Map<String, Object> conf = context.getConf();
        Stream<Map<String, Object>> components = new TreeMap<>(Components.of(context.getRawTopology()))
                .values().stream().map(component -> ConfigRules.componentOverlay(conf, Components.conf(component)));
        return new Arrangement(
                !context.getComponentTasks(TaskLayout.ACKER).isEmpty(),
                Stream.concat(Stream.of(conf), components)
                        .filter(Arrangement::namesProvider)
                        .findFirst(),
                Duration.ofSeconds(new Settings(conf).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS))
                        .dividedBy(RENEWALS_PER_TIMEOUT));
    }

    /** As in Storm, so that a store that Storm filled is found. */
    static String namespaceOf(TopologyContext context) {
        return context.getThisComponentId() + "-" + context.getThisTaskId();
    }

    /** Opens a state of a task with these settings. */
    State open(String namespace, Map<String, Object> conf, TopologyContext context) {
        return isAtNimbus()
                ? DurableState.load(namespace, conf, context, DurableState.Commits.TOGETHER)
                : StateFactory.getState(namespace, conf, context);
    }

    /** Opens the spout's journal. A provider's txids must never go back, so it is kept by that provider. */
    Journal openJournal(TopologyContext context) {
        if (isAtNimbus()) {
            return new NimbusJournal(new StateClient(context));
        }
        return new StateJournal(providerConf
                .map(conf -> StateFactory.getState(namespaceOf(context), conf, context))
                .orElseGet(InMemoryKeyValueState::new));
    }

    /** Makes sure that nothing which a task's predecessor has handed in takes effect after the task has read its state. */
    void callOffCheckpoint(TopologyContext context) throws IOException {
        if (isAtNimbus()) {
            openJournal(context).recover();
        }
    }

    boolean isAtNimbus() {
        return answered && providerConf.isEmpty();
    }

    private static boolean namesProvider(Map<String, Object> conf) {
        return conf.get(Config.TOPOLOGY_STATE_PROVIDER) != null;
    }
}
