package io.gale.nimbus;

import io.gale.cluster.EventSampling;
import io.gale.cluster.TopologyRecord;
import io.gale.nimbus.plugins.Notifier;
import java.util.Objects;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Time;
import org.jspecify.annotations.Nullable;

/** Carries out operators' {@link Commands} on the leader's thread, and tells the notifier. Thread-safe. */
final class CommandDesk {
    private final Leadership leadership;
    private final Notifier notifier;

    CommandDesk(Leadership leadership, Notifier notifier) {
        this.leadership = leadership;
        this.notifier = notifier;
    }

    void kill(String name, KillOptions options) throws TException {
        change(leader -> {
            TopologyRecord topology = leader.ledger().requireNamed(name);
            int waitSecs = options.is_set_wait_secs()
                    ? options.get_wait_secs()
                    : leader.definitionOf(topology)
                            .map(found -> found.defaultWaitSecs(topology.shape()))
                            .orElse(0);
            return Commands.kill(topology, waitSecs, Time.currentTimeMillis());
        });
        notifier.tell(name, "killTopology");
    }

    void setActive(String name, boolean active) throws TException {
        change(leader -> Commands.setActive(leader.ledger().requireNamed(name), active));
        notifier.tell(name, active ? "activate" : "deactivate");
    }

    void rebalance(String name, RebalanceOptions options) throws TException {
        change(leader -> {
            TopologyRecord topology = leader.ledger().requireNamed(name);
            return Commands.rebalance(topology, leader.requireDefinition(topology), options);
        });
        notifier.tell(name, "rebalance");
    }

    void sampleEvents(String name, @Nullable String component, EventSampling.Choice choice) throws TException {
        String which = Objects.requireNonNullElse(component, EventSampling.WHOLE_TOPOLOGY);
        change(leader -> Commands.sampleEvents(leader.ledger().requireNamed(name), which, choice));
    }

    void setLogLevels(String id, LogConfig config) throws TException {
        change(leader -> Commands.setLogLevels(leader.ledger().requireId(id), config, Time.currentTimeMillis()));
    }

    private void change(Leadership.Query<TopologyRecord> command) throws TException {
        leadership.run(leader -> leader.store(command.ask(leader)));
    }
}
