package io.gale.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Records;
import java.io.Closeable;
import java.io.IOException;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.framework.recipes.cache.CuratorCacheListener;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;
import org.apache.curator.utils.CloseableUtils;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Nimbus's standing for election. Its node in the queue of candidates is also the fence for its writes. */
final class Election implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Election.class);

    private final CuratorFramework client;
    private final String root;
    private final String queue;
    private final NimbusInfo nimbus;
    private final ClusterStore.Candidate candidate;
    private final CuratorCache queueWatch;

    /** Null once closed. Guarded by this. */
    private @Nullable LeaderLatch latch;

    Election(CuratorFramework client, String root, NimbusInfo nimbus, ClusterStore.Candidate candidate) {
        this.client = client;
        this.root = root;
        this.queue = root + "/nimbuses";
        this.nimbus = nimbus;
        this.candidate = candidate;
        queueWatch = CuratorCache.build(client, queue);
    }

    synchronized void enter() throws IOException {
        try {
            while (!prepareQueue()) {
                client.blockUntilConnected();
            }
            queueWatch
                    .listenable()
                    .addListener(CuratorCacheListener.builder()
                            .forDeletes(node -> left(node.getPath()))
                            .build());
            queueWatch.start();
            join();
        } catch (Exception e) {
            throw new IOException("Cannot use " + root + " in ZooKeeper: " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        queueWatch.close();
        leave();
    }

    private void leave() {
        CloseableUtils.closeQuietly(latch);
        latch = null;
    }

    /**
     * A latch watches only the node before its own. Its own can go unseen: when ZooKeeper has kept a session for longer
     * than Curator did, the latch finds that session's node after reconnecting, and keeps it until it expires.
     */
    private synchronized void left(String path) {
        LeaderLatch current = latch;
        if (current != null && path.equals(current.getOurPath())) {
            LOG.info("This Nimbus has lost its place in the election, and stands again");
            rejoin(current);
        }
    }

    /** Returns false if ZooKeeper went away. It has answered before, so that is no reason to give up. */
    private boolean prepareQueue() throws Exception {
        try {
            client.createContainers(queue);
            removeEarlierLives();
            return true;
        } catch (KeeperException.ConnectionLossException | KeeperException.SessionExpiredException away) {
            return false;
        }
    }

    /** This Nimbus holds the folder that its id stands for, so any other node with that id is of a dead process. */
    private void removeEarlierLives() throws Exception {
        for (String child : client.getChildren().forPath(queue)) {
            String path = queue + "/" + child;
            try {
                NimbusInfo other = Records.read(new String(client.getData().forPath(path), UTF_8), NimbusInfo.class);
                if (other.id().equals(nimbus.id())) {
                    client.delete().forPath(path);
                }
            } catch (KeeperException.NoNodeException expired) {
                LOG.debug("{} went by itself", path);
            }
        }
    }

    private void join() throws Exception {
        LeaderLatch joined = new LeaderLatch(client, queue, Records.write(nimbus));
        joined.addListener(new LeaderLatchListener() {
            @Override
            public void isLeader() {
                candidate.elected(new FencedOffice(client, root, joined.getLastPathIsLeader(), () -> rejoin(joined)));
            }

            @Override
            public void notLeader() {
                candidate.deposed();
            }
        });
        latch = joined;
        joined.start();
    }

    private synchronized void rejoin(LeaderLatch resigned) {
        if (latch != resigned) {
            return;
        }
        leave();
        candidate.deposed();
        try {
            join();
        } catch (Exception e) {
            throw new IllegalStateException("Cannot stand for election again", e);
        }
    }
}
