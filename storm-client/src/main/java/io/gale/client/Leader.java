package io.gale.client;

import io.gale.boot.Installation;
import io.gale.client.Endpoints.Connection;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.generated.Control;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;

/** Finds the leading Nimbus by asking the hosts in {@code nimbus.seeds}. */
public final class Leader {
    /** Long enough for a Nimbus that is starting or being elected, short enough for someone at a terminal. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final Duration PAUSE = Duration.ofMillis(200);

    /** Nimbus answers this question from memory, so a longer silence means that something else is listening. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(6);

    private Leader() {}

    /**
     * Connects to the leader.
     *
     * @throws NimbusLeaderNotFoundException after a few seconds, with one line that says what was tried. If keys
     *     differ, its cause is a {@link KeyMismatchException}.
     */
    public static Connection connect(Map<String, ?> conf) {
        return connect(conf, PATIENCE);
    }

    /** Does the same, asking each seed once and then again until the time is up. */
    public static Connection connect(Map<String, ?> conf, Duration patience) {
        return connect(conf, patience, /* galeOnly= */ false);
    }

    private static Connection connect(Map<String, ?> conf, Duration patience, boolean galeOnly) {
        Settings settings = new Settings(conf);
        List<String> seeds = settings.texts(Config.NIMBUS_SEEDS);
        if (seeds.isEmpty()) {
            throw new ConfigException("The setting " + Config.NIMBUS_SEEDS + " must name at least one host");
        }
        int port = settings.integer(Config.NIMBUS_THRIFT_PORT);
        Duration replyTimeout = Duration.ofMillis(settings.integer(Config.STORM_THRIFT_SOCKET_TIMEOUT_MS));
        Map<String, TException> failures = new LinkedHashMap<>();
        long deadline = System.nanoTime() + patience.toNanos();
        int roundsRefused = 0;
        do {
            for (String seed : seeds) {
                try {
                    return through(seed, port, conf, galeOnly).replyTimeout(replyTimeout);
                } catch (TException e) {
                    failures.put(seed + ":" + port, e);
                }
            }
            // A Nimbus that stops in the middle of a handshake looks like one without a key, but not twice.
            boolean refused = failures.values().stream().allMatch(KeyMismatchException.class::isInstance);
            roundsRefused = refused ? roundsRefused + 1 : 0;
        } while (roundsRefused < 2 && System.nanoTime() - deadline < 0 && pause());
        throw notFound(failures);
    }

    /**
     * Connects to a leader that is Gale's. A Storm may have the same hosts and port, and topologies of the same names.
     *
     * @throws NimbusLeaderNotFoundException also if it is Storm's
     */
    public static Connection connectToGale(Map<String, ?> conf) {
        return connect(conf, PATIENCE, /* galeOnly= */ true);
    }

    private static Connection through(String seed, int port, Map<String, ?> conf, boolean galeOnly) throws TException {
        Connection connection = Endpoints.openAsMember(conf, seed, port).replyTimeout(ANSWER_TIMEOUT);
        NimbusSummary leader;
        try {
            leader = new Nimbus.Client(connection.protocol()).getLeader();
            if (galeOnly && !leader.get_version().equals(Installation.version()) && !knowsGalesCalls(connection)) {
                throw new NimbusLeaderNotFoundException("The Nimbus at " + seed + ":" + port + " is Apache Storm's, and"
                        + " was left alone. Set " + Config.NIMBUS_SEEDS + " and " + Config.NIMBUS_THRIFT_PORT
                        + " to Gale's, or use Storm's own command.");
            }
        } catch (TException | NimbusLeaderNotFoundException e) {
            connection.close();
            throw e;
        }
        if (leader.get_host().equals(seed) && leader.get_port() == port) {
            return connection;
        }
        connection.close();
        try {
            return Endpoints.open(conf, leader.get_host(), leader.get_port());
        } catch (KeyMismatchException e) {
            throw e;
        } catch (TException e) {
            throw new TException(
                    "it names " + leader.get_host() + ":" + leader.get_port() + " as leader: " + reason(e));
        }
    }

    /** Every Gale has this call, which changes nothing. */
    private static boolean knowsGalesCalls(Connection connection) throws TException {
        try {
            new Control.Client(connection.protocol()).getRebalanceProgress("");
            return true;
        } catch (NotAliveException e) {
            return true;
        } catch (TApplicationException e) {
            return e.getType() != TApplicationException.UNKNOWN_METHOD;
        }
    }

    private static boolean pause() {
        try {
            Thread.sleep(PAUSE.toMillis());
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static NimbusLeaderNotFoundException notFound(Map<String, TException> failures) {
        for (TException failure : failures.values()) {
            if (failure instanceof KeyMismatchException) {
                return new NimbusLeaderNotFoundException("Nimbus at " + failure.getMessage(), failure);
            }
        }
        String tried = failures.entrySet().stream()
                .map(failure -> failure.getKey() + " (" + reason(failure.getValue()) + ")")
                .collect(Collectors.joining(" or "));
        NimbusLeaderNotFoundException notFound = new NimbusLeaderNotFoundException("Cannot reach Nimbus at " + tried
                + ". Start it, or check " + Config.NIMBUS_SEEDS + " and " + Config.NIMBUS_THRIFT_PORT + ".");
        failures.values().forEach(notFound::addSuppressed);
        return notFound;
    }

    private static String reason(TException failure) {
        Throwable cause = failure.getCause();
        if (cause instanceof UnknownHostException) {
            return "unknown host";
        }
        if (cause instanceof SocketTimeoutException) {
            return "no answer";
        }
        return String.valueOf((cause == null ? failure : cause).getMessage());
    }
}
