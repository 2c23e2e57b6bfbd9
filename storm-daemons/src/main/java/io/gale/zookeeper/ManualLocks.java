package io.gale.zookeeper;

import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.security.Keyring;
import io.gale.trident.progress.Ensemble;
import io.gale.trident.progress.Layout;
import java.io.IOException;
import java.util.List;
import org.apache.zookeeper.data.Stat;

/**
 * What an operator does to ZooKeeper's ACLs. Each method returns how many nodes it changed, and throws with a message for
 * the operator.
 */
public final class ManualLocks {
    private final Settings settings;
    private final Ensemble progress;

    private interface Task {
        int run(Session session) throws Exception;
    }

    private interface StreamTask {
        int run(Locks locks, String path) throws Exception;
    }

    /** Acts on the ZooKeeper of these settings, with their key. They must list all trusted servers, as a task's do. */
    public ManualLocks(Settings settings) {
        this.settings = settings;
        progress = Ensemble.of(settings);
    }

    /** Locks the progress of Trident's streams, also the nodes that Storm made. */
    public int lock(List<String> streams) throws IOException {
        Keyring.at(KeyLocation.of(settings)).asMember();
        return forEach(streams, Locks::lockProgress);
    }

    /** Opens the progress of Trident's streams. */
    public int unlock(List<String> streams) throws IOException {
        return forEach(streams, Locks::unlockProgress);
    }

    /** Opens Gale's subtree and all progress, unless a daemon runs that would go on locking. */
    public int unlockAll() throws IOException {
        String root = Session.rootOf(settings);
        int own = on(Session.serversOf(settings), session -> {
            for (String daemons : List.of("nimbuses", "supervisors")) {
                Stat folder = session.client().checkExists().forPath(root + "/" + daemons);
                if (folder != null && folder.getNumChildren() > 0) {
                    throw new IOException("Stop all " + daemons + " first. ZooKeeper counts " + folder.getNumChildren()
                            + ", and forgets one that was killed after storm.zookeeper.session.timeout.");
                }
            }
            return new Locks(session).unlockCluster(root);
        });
        return own + on(progress.servers(), session -> new Locks(session).unlockShared(progress.root()));
    }

    private int forEach(List<String> streams, StreamTask task) throws IOException {
        List<String> paths = streams.stream()
                .map(stream -> progress.root() + Layout.tidy(stream))
                .toList();
        return on(progress.servers(), session -> {
            for (String path : paths) {
                if (session.client().checkExists().forPath(path + "/coordinator") == null
                        && session.client().checkExists().forPath(path + "/gale") == null) {
                    throw new IOException("ZooKeeper has no progress at " + path + ". Give the name that was given to"
                            + " newStream, and with -c any transactional.zookeeper settings of the topology's own.");
                }
            }
            int changed = 0;
            for (String path : paths) {
                changed += task.run(new Locks(session), path);
            }
            return changed;
        });
    }

    private int on(String servers, Task task) throws IOException {
        try (Session session = Approach.to(servers, settings).open(settings).connected()) {
            return session.attempt(() -> task.run(session));
        }
    }
}
