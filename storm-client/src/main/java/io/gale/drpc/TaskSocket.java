package io.gale.drpc;

import io.gale.client.Endpoints;
import io.gale.config.ConfigException;
import io.gale.generated.DrpcTasks;
import io.gale.generated.PushedRequests;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TMessageType;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.protocol.TProtocolUtil;
import org.apache.storm.thrift.protocol.TType;

/** A connection to a server's invocations port. Any thread may write to it or close it, while one thread reads. */
final class TaskSocket implements AutoCloseable {
    /** A server whose machine has restarted sends nothing to say so, but it answers a probe with a reset. */
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);

    interface Call {
        void send(DrpcTasks.Client calls) throws TException;
    }

    private final Endpoints.Connection connection;
    private final DrpcTasks.Client client;

    private TaskSocket(Endpoints.Connection connection) throws TException {
        this.connection = connection;
        this.client = new DrpcTasks.Client(connection.secondProtocol());
    }

    /**
     * The address may come from a tuple. With a key, whatever listens there gets no byte of a call unless it has the key
     * too: there is no way back to a plain connection.
     */
    static TaskSocket connect(Map<String, Object> conf, ServerAddress server) throws TException {
        try {
            return new TaskSocket(Endpoints.openAsMember(conf, server.host(), server.port())
                    .replyTimeout(Duration.ZERO)
                    .probeEvery(PROBE_INTERVAL));
        } catch (ConfigException unusableKey) {
            throw new TException(unusableKey.getMessage(), unusableKey);
        }
    }

    /** A failure closes the socket, so that the reader is the one place that deals with it. */
    synchronized void write(Call call) {
        try {
            call.send(client);
        } catch (TException e) {
            close();
        }
    }

    /** Waits for the reply to the one call that is open. The reply carries nothing but its arrival. */
    void awaitReply() throws TException {
        TProtocol in = connection.protocol();
        if (in.readMessageBegin().type == TMessageType.EXCEPTION) {
            throw TApplicationException.readFrom(in);
        }
        TProtocolUtil.skip(in, TType.STRUCT);
        in.readMessageEnd();
    }

    List<DRPCRequest> readPushed() throws TException {
        PushedRequests pushed = new PushedRequests();
        pushed.read(connection.protocol());
        return pushed.get_requests();
    }

    @Override
    public void close() {
        connection.close();
    }
}
