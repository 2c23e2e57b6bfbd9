package io.gale.ui.cluster;

import io.gale.client.Endpoints.Connection;
import io.gale.client.Leader;
import io.gale.config.Settings;
import io.gale.generated.Control;
import io.gale.generated.UnavailableException;
import io.gale.ui.http.Problem;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;

/**
 * Makes all of the web server's calls to Nimbus. Thread-safe. Each errand has a connection of its own, so none finds a
 * stale one after a restart or an election, and no command is ever sent twice.
 */
public final class NimbusGateway {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(30);

    private final Map<String, Object> conf;
    private final List<String> seeds;

    /** Asked first, since each seed whose machine is down costs seconds. */
    private volatile String lastLeader = "";

    /** Any number of calls to the leader. */
    public interface Errand<T> {
        T run(Control.Iface nimbus) throws TException;
    }

    public NimbusGateway(Map<String, Object> conf) {
        this.conf = conf;
        seeds = new Settings(conf).texts(Config.NIMBUS_SEEDS);
    }

    /**
     * Runs an errand on the caller's thread.
     *
     * @throws Problem 404 if a topology is gone, 400 if Nimbus refuses, and 503 if it cannot be reached or cannot serve
     */
    public <T> T ask(Errand<T> errand) {
        try (Connection leader = connect()) {
            return errand.run(new Control.Client(leader.protocol()));
        } catch (NimbusLeaderNotFoundException e) {
            throw unavailable(String.valueOf(e.getMessage()));
        } catch (NotAliveException e) {
            throw Problem.notFound(e.get_msg() + ".");
        } catch (InvalidTopologyException e) {
            throw Problem.badRequest(e.get_msg());
        } catch (AuthorizationException e) {
            throw Problem.forbidden(e.get_msg());
        } catch (UnavailableException e) {
            throw unavailable(e.get_msg());
        } catch (TTransportException e) {
            throw unavailable("Nimbus stopped answering. If you asked for a change, look whether it was made.");
        } catch (TException e) {
            boolean wrongCall = e instanceof TApplicationException refusal
                    && refusal.getType() == TApplicationException.PROTOCOL_ERROR;
            String message = String.valueOf(e.getMessage());
            throw wrongCall ? Problem.badRequest(message) : unavailable(message);
        }
    }

    private Connection connect() {
        String first = lastLeader;
        Map<String, Object> leaderFirst = new HashMap<>(conf);
        leaderFirst.put(
                Config.NIMBUS_SEEDS,
                seeds.stream()
                        .sorted(Comparator.comparing(seed -> !seed.equals(first)))
                        .toList());
        Connection leader = Leader.connectToGale(leaderFirst);
        lastLeader = leader.host();
        return leader.replyTimeout(REPLY_TIMEOUT);
    }

    private static Problem unavailable(String message) {
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE, message);
    }
}
