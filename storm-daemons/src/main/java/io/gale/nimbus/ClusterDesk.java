package io.gale.nimbus;

import io.gale.cluster.NimbusInfo;
import io.gale.generated.UnavailableException;
import java.time.Duration;
import java.util.List;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/** Answers questions about the whole cluster. Thread-safe. */
final class ClusterDesk {
    private static final Duration LEADER_WAIT = Duration.ofSeconds(3);

    private final Leadership leadership;
    private final Peers peers;
    private final ShownSettings settings;

    ClusterDesk(Leadership leadership, Peers peers, ShownSettings settings) {
        this.leadership = leadership;
        this.peers = peers;
        this.settings = settings;
    }

    NimbusSummary leader() throws UnavailableException {
        if (leadership.leads()) {
            return Summaries.nimbus(peers.self(), true);
        }
        try {
            NimbusInfo leader = peers.awaitLeader(LEADER_WAIT)
                    .orElseThrow(() -> new UnavailableException("No Nimbus leads. Is ZooKeeper up?"));
            return Summaries.nimbus(leader, true);
        } catch (InterruptedException e) {
            throw Leadership.interrupted();
        }
    }

    String conf() {
        return settings.ofNimbus();
    }

    ClusterSummary summary() throws TException {
        return leadership.ask(leader -> new Summaries(leader).cluster(peers));
    }

    List<TopologySummary> topologies() throws TException {
        return leadership.ask(leader -> new Summaries(leader).topologies());
    }
}
