package io.gale.zookeeper;

import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.trident.progress.Change;
import io.gale.trident.progress.Ensemble;
import io.gale.trident.progress.Layout;
import io.gale.trident.progress.ProgressStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.curator.framework.api.transaction.TransactionOp;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Trident's progress in ZooKeeper. A worker's tasks share one session, since ZooKeeper limits those of a host. */
public final class ZooKeeperProgress implements ProgressStore {
    /** Guarded by itself, and so is each session's count. */
    private static final Map<Destination, Shared> SESSIONS = new HashMap<>();

    private final Ensemble ensemble;
    private final Destination destination;
    private final Shared shared;
    private final Session session;
    private final CuratorFramework client;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Map<String, Warden> wardens = new ConcurrentHashMap<>();

    private record Destination(Approach approach, Optional<Path> key, boolean tls) {}

    /** What {@link ProgressStore#open} finds behind the engine's class loader. */
    public static final class Provider implements ProgressStore.Connector {
        @Override
        public ProgressStore connect(Ensemble ensemble, Settings settings) {
            return new ZooKeeperProgress(ensemble, settings);
        }
    }

    private ZooKeeperProgress(Ensemble ensemble, Settings settings) {
        this.ensemble = ensemble;
        Approach approach = Approach.to(ensemble.servers(), settings);
        destination =
                new Destination(approach, KeyLocation.expected(settings), settings.flag("storm.zookeeper.ssl.enable"));
        synchronized (SESSIONS) {
            shared = SESSIONS.computeIfAbsent(destination, unused -> new Shared(approach.open(settings)));
            shared.users++;
        }
        session = shared.session;
        client = session.client();
    }

    @Override
    public void protect(String stream) throws IOException {
        Optional<Access> access = session.access();
        String path = rooted(Layout.tidy(stream));
        if (access.isPresent() && !wardens.containsKey(path)) {
            session.attempt(() -> new Locks(session).lockOwnProgress(path));
            wardens.put(path, new Warden(access.get().keyring(), () -> new Locks(session).renewShared(path)));
        }
    }

    @Override
    public byte @Nullable [] read(String path) throws IOException {
        return session.attempt(() -> {
            try {
                return Objects.requireNonNullElse(client.getData().forPath(rooted(path)), new byte[0]);
            } catch (KeeperException.NoNodeException e) {
                return null;
            }
        });
    }

    @Override
    public List<String> children(String path) throws IOException {
        return session.attempt(() -> {
            try {
                return client.getChildren().forPath(rooted(path));
            } catch (KeeperException.NoNodeException e) {
                return List.of();
            }
        });
    }

    /** The server that this session talks to may lag, until a sync has it catch up with the leader. */
    @Override
    public int version(String path) throws IOException {
        return session.attempt(() -> {
            CompletableFuture<Integer> synced = new CompletableFuture<>();
            client.sync()
                    .inBackground((unused, event) -> synced.complete(event.getResultCode()))
                    .forPath(rooted(path));
            KeeperException.Code outcome = KeeperException.Code.get(
                    synced.get(client.getZookeeperClient().getConnectionTimeoutMs(), TimeUnit.MILLISECONDS));
            if (outcome != KeeperException.Code.OK) {
                throw KeeperException.create(outcome);
            }
            Stat stat = client.checkExists().forPath(rooted(path));
            return stat == null ? -1 : stat.getVersion();
        });
    }

    @Override
    public boolean write(Map<String, Integer> versions, List<Change> changes) throws IOException {
        return session.attempt(() -> {
            try {
                return transact(versions, changes);
            } catch (KeeperException.NoNodeException | KeeperException.NodeExistsException wrongGuess) {
                for (Map.Entry<String, Integer> wanted : versions.entrySet()) {
                    if (version(wanted.getKey()) != wanted.getValue()) {
                        return false;
                    }
                }
                return transact(versions, corrected(changes));
            }
        });
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public void close() {
        wardens.values().forEach(Warden::close);
        synchronized (SESSIONS) {
            if (closed.getAndSet(true) || --shared.users > 0) {
                return;
            }
            SESSIONS.remove(destination);
        }
        session.close();
    }

    private boolean transact(Map<String, Integer> versions, List<Change> changes) throws Exception {
        TransactionOp op = client.transactionOp();
        List<CuratorOp> operations = new ArrayList<>();
        for (Map.Entry<String, Integer> wanted : versions.entrySet()) {
            if (wanted.getValue() >= 0) {
                operations.add(op.check().withVersion(wanted.getValue()).forPath(rooted(wanted.getKey())));
            }
        }
        for (Change change : changes) {
            String path = rooted(change.path());
            if (change.content() == null) {
                operations.add(op.delete().forPath(path));
            } else if (change.likelyExists() && versions.getOrDefault(change.path(), 0) >= 0) {
                operations.add(op.setData().forPath(path, change.content()));
            } else {
                operations.add(op.create().withACL(session.lock()).forPath(path, change.content()));
            }
        }
        try {
            client.transaction().forOperations(operations);
            return true;
        } catch (KeeperException.BadVersionException e) {
            return false;
        }
    }

    /** Puts knowledge in the place of each guess, and makes the parents that are missing. The last change of a node counts. */
    private List<Change> corrected(List<Change> changes) throws Exception {
        Map<String, Change> byPath = new LinkedHashMap<>();
        changes.forEach(change -> byPath.put(change.path(), change));
        List<Change> corrected = new ArrayList<>();
        for (Change change : byPath.values()) {
            boolean exists = client.checkExists().forPath(rooted(change.path())) != null;
            if (!exists && change.content() != null) {
                ZKPaths.mkdirs(
                        client.getZookeeperClient().getZooKeeper(),
                        rooted(change.path()),
                        false,
                        session.locking(path -> path.startsWith(rooted("/"))));
            }
            if (exists || change.content() != null) {
                corrected.add(new Change(change.path(), change.content(), exists));
            }
        }
        return corrected;
    }

    private String rooted(String path) {
        return ensemble.root() + path;
    }

    private static final class Shared {
        final Session session;
        int users;

        Shared(Session session) {
            this.session = session;
        }
    }
}
