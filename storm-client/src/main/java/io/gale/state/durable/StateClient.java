package io.gale.state.durable;

import io.gale.client.Endpoints;
import io.gale.client.Leader;
import io.gale.client.LocalNimbuses;
import io.gale.generated.Control;
import io.gale.generated.StaleStateException;
import io.gale.generated.StateOwner;
import io.gale.task.WorkerScope;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;

/** One task's calls to the leading Nimbus. The tasks of a worker share their idle connections. Thread-safe. */
public final class StateClient {
    /** Short, since a task that waits here takes no input. */
    static final Duration REPLY_TIMEOUT = Duration.ofSeconds(8);

    /** A worker process belongs to one cluster. */
    private static final Queue<Endpoints.Connection> IDLE = new ConcurrentLinkedQueue<>();

    private final Map<String, Object> conf;
    private final StateOwner owner;

    /** One or more calls, which do no harm if they are repeated. */
    public interface Errand<T> {
        T run(Control.Iface nimbus, StateOwner owner) throws TException, IOException;
    }

    /** Acts for a task of a running topology. */
    public StateClient(TopologyContext context) {
        conf = context.getConf();
        owner = new StateOwner(
                context.getStormId(),
                context.getThisTaskId(),
                WorkerScope.hostOf(context).orElseThrow(),
                context.getThisWorkerPort());
    }

    /** Runs an errand, or fails quickly if no Nimbus leads. */
    public <T> T run(Errand<T> errand) throws IOException {
        return run(REPLY_TIMEOUT, errand);
    }

    <T> T run(Duration replyTimeout, Errand<T> errand) throws IOException {
        try {
            Optional<Control.Iface> local = LocalNimbuses.of(conf);
            return local.isPresent() ? errand.run(local.get(), owner) : runRemotely(replyTimeout, errand);
        } catch (StaleStateException e) {
            throw new SupplantedException(e.get_msg());
        } catch (TException | NimbusLeaderNotFoundException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private <T> T runRemotely(Duration replyTimeout, Errand<T> errand) throws TException, IOException {
        Endpoints.Connection idle = IDLE.poll();
        if (idle != null) {
            try {
                return runOn(idle.replyTimeout(replyTimeout), errand);
            } catch (TException | IOException e) {
                // That Nimbus may have been restarted or deposed since, and then the other connections are no better.
                Stream.generate(IDLE::poll).takeWhile(Objects::nonNull).forEach(Endpoints.Connection::close);
            }
        }
        return runOn(Leader.connect(conf, Duration.ZERO).replyTimeout(replyTimeout), errand);
    }

    private <T> T runOn(Endpoints.Connection connection, Errand<T> errand) throws TException, IOException {
        try {
            T result = errand.run(new Control.Client(connection.protocol()), owner);
            IDLE.add(connection);
            return result;
        } catch (TException | IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }
}
