package io.gale.cluster;

import io.gale.client.Endpoints;
import io.gale.client.KeyMismatchException;
import io.gale.generated.Control;
import io.gale.generated.UnavailableException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.thrift.TException;

/** A daemon's connection to one Nimbus, for one thread at a time. Any thread may close it. */
public final class NimbusConnection implements NimbusLink, AutoCloseable {
    /** Well over the time for which Nimbus holds a call for orders. */
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(15);

    private final String address;
    private final Endpoints.Connection connection;
    private final Control.Client client;

    /** Nimbus answered, and said no. */
    public static final class RefusedException extends IOException {
        private static final long serialVersionUID = 1;

        RefusedException(UnavailableException refusal) {
            super(refusal.get_msg(), refusal);
        }
    }

    private interface Call<T> {
        T make() throws TException;
    }

    /** Connects. */
    public NimbusConnection(Map<String, Object> conf, String host, int port) throws IOException {
        address = host + ":" + port;
        connection = call(address, () -> Endpoints.open(conf, host, port)).replyTimeout(REPLY_TIMEOUT);
        client = new Control.Client(connection.protocol());
    }

    @Override
    public void report(SupervisorReport report) throws IOException {
        call(address, () -> {
            client.report(Records.write(report));
            return true;
        });
    }

    @Override
    public Orders awaitOrders(String supervisorId, String knownVersion) throws IOException {
        return Records.read(call(address, () -> client.awaitOrders(supervisorId, knownVersion)), Orders.class);
    }

    @Override
    public ByteBuffer read(String sha256, long offset) throws IOException {
        return call(address, () -> client.readFile(sha256, offset));
    }

    @Override
    public List<BlobRecord> findBlobs(List<String> keys) throws IOException {
        List<BlobRecord> found = new ArrayList<>();
        for (String text : call(address, () -> client.findBlobs(keys))) {
            found.add(Records.read(text, BlobRecord.class));
        }
        return found;
    }

    /** Returns the files of all topologies, blobs and states. Only the leader knows. */
    public List<StoredFile> neededFiles() throws IOException {
        return call(address, client::listNeededFiles).stream()
                .map(StoredFile::from)
                .toList();
    }

    /** Returns once this Nimbus has fetched the files from another. */
    public void replicate(List<StoredFile> files, Duration extraTime) throws IOException {
        connection.replyTimeout(REPLY_TIMEOUT.plus(extraTime));
        call(address, () -> {
            client.replicateFiles(files.stream().map(StoredFile::toReference).toList());
            return true;
        });
    }

    @Override
    public void close() {
        connection.close();
    }

    private static <T> T call(String address, Call<T> call) throws IOException {
        try {
            return call.make();
        } catch (UnavailableException e) {
            throw new RefusedException(e);
        } catch (KeyMismatchException e) {
            throw new IOException("Nimbus at " + e.getMessage(), e);
        } catch (TException e) {
            throw new IOException("No answer from Nimbus at " + address + ": " + e.getMessage(), e);
        }
    }
}
