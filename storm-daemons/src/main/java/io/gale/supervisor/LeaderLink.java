package io.gale.supervisor;

import io.gale.cluster.BlobRecord;
import io.gale.cluster.NimbusConnection;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.NimbusLink;
import io.gale.cluster.Orders;
import io.gale.cluster.SupervisorReport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Calls whichever Nimbus the store last named as the leader. Each kind of call has a connection of its own. */
final class LeaderLink implements NimbusLink, AutoCloseable {
    private final Map<String, Object> conf;
    private final Line reports = new Line();
    private final Line orders = new Line();
    private final Line files = new Line();

    private volatile @Nullable NimbusInfo leader;

    private interface Call<T> {
        T make(NimbusConnection connection) throws IOException;
    }

    LeaderLink(Map<String, Object> conf) {
        this.conf = conf;
    }

    /** Takes the candidates, the leader first. Calls that wait on a former leader fail at once. */
    void follow(List<NimbusInfo> nimbuses) {
        NimbusInfo first = nimbuses.stream().findFirst().orElse(null);
        if (!Objects.equals(first, leader)) {
            leader = first;
            List.of(reports, orders, files).forEach(Line::hangUp);
        }
    }

    @Override
    public void report(SupervisorReport report) throws IOException {
        reports.call(connection -> {
            connection.report(report);
            return true;
        });
    }

    @Override
    public Orders awaitOrders(String supervisorId, String knownVersion) throws IOException {
        return orders.call(connection -> connection.awaitOrders(supervisorId, knownVersion));
    }

    @Override
    public ByteBuffer read(String sha256, long offset) throws IOException {
        return files.call(connection -> connection.read(sha256, offset));
    }

    @Override
    public List<BlobRecord> findBlobs(List<String> keys) throws IOException {
        return files.call(connection -> connection.findBlobs(keys));
    }

    @Override
    public void close() {
        follow(List.of());
    }

    private final class Line {
        private final AtomicReference<@Nullable NimbusConnection> open = new AtomicReference<>();

        synchronized <T> T call(Call<T> call) throws IOException {
            NimbusInfo target = leader;
            try {
                if (target == null) {
                    throw new IOException("No Nimbus leads.");
                }
                NimbusConnection connection = open.get();
                if (connection == null) {
                    connection = new NimbusConnection(conf, target.host(), target.port());
                    open.set(connection);
                }
                T result = call.make(connection);
                if (!target.equals(leader)) {
                    throw new IOException("Another Nimbus leads now.");
                }
                return result;
            } catch (IOException | RuntimeException e) {
                // Thrift's socket can throw anything when another thread closes it.
                hangUp();
                throw e instanceof IOException failure ? failure : new IOException(e);
            }
        }

        void hangUp() {
            NimbusConnection connection = open.getAndSet(null);
            if (connection != null) {
                connection.close();
            }
        }
    }
}
