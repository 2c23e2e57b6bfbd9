package io.gale.zookeeper;

import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes the ACLs of nodes that exist. Each method may be repeated, returns how many it changed, and declares Exception
 * because Curator does. For one thread.
 */
final class Locks {
    private static final Logger LOG = LoggerFactory.getLogger(Locks.class);

    /** What a stream's node holds. Any other child is another stream, whose name has a slash. */
    private static final List<String> STREAM_PARTS = List.of("coordinator", "user", "gale");

    private final Session session;
    private final CuratorFramework client;

    /** Whether the key is known to open what it locks. */
    private boolean proven;

    private record Node(String path, List<ACL> acl, Stat stat) {}

    private interface Visitor {
        /** Returns whether it changed the node. */
        boolean visit(Node node) throws Exception;
    }

    private record Walk(int changed, List<String> denied) {}

    Locks(Session session) {
        this.session = session;
        this.client = session.client();
    }

    /** Locks all of Gale's own subtree, and puts out the daemons that entered it without the key. */
    int lockCluster(String root) throws Exception {
        client.createContainers(root);
        return complete(walk(root, path -> true, node -> {
            if (node.stat().getEphemeralOwner() == 0 || key().isOurs(node.acl())) {
                return lock(node);
            }
            LOG.warn("Removing {} from ZooKeeper: it was made without the cluster's key", node.path());
            client.delete().forPath(node.path());
            return true;
        }));
    }

    /**
     * Locks what Gale has made of a stream's progress. That is all but the nodes that are older than {@code gale}, which
     * Gale makes first, and the stream's own node if there are such.
     */
    int lockOwnProgress(String stream) throws Exception {
        String own = stream + "/gale";
        ZKPaths.mkdirs(client.getZookeeperClient().getZooKeeper(), own, true, session.locking(Session.within(stream)));
        long since = client.checkExists().forPath(own).getCzxid();
        Stat coordinator = client.checkExists().forPath(stream + "/coordinator");
        boolean inherited = coordinator != null && coordinator.getCzxid() < since;
        if (inherited && !key().isOurs(client.getACL().forPath(stream))) {
            LOG.warn("Storm made some of {} in ZooKeeper, which stays open. `storm key lock` locks it.", stream);
        }
        return walkStream(
                stream,
                node -> (!inherited || node.stat().getCzxid() >= since || key().isOurs(node.acl())) && lock(node));
    }

    /** Locks a stream's progress, whoever made it. */
    int lockProgress(String stream) throws Exception {
        return walkStream(stream, this::lock);
    }

    /** Opens what a key of Gale's has locked of a stream's progress. */
    int unlockProgress(String stream) throws Exception {
        return walkStream(stream, this::unlock);
    }

    /** Opens Gale's own subtree. */
    int unlockCluster(String root) throws Exception {
        return complete(walk(root, path -> true, this::unlock));
    }

    /** In a subtree that is shared with others, gives the key in use to what the cluster's earlier keys have locked. */
    int renewShared(String top) throws Exception {
        return walk(top, path -> true, node -> key().isOurs(node.acl()) && lock(node))
                .changed();
    }

    /** In a subtree that is shared with others, opens what a key of Gale's has locked, as far as this session may. */
    int unlockShared(String top) throws Exception {
        return walk(top, path -> true, this::unlock).changed();
    }

    private boolean lock(Node node) throws Exception {
        proven = proven || key().isOurs(node.acl());
        if (key().isCurrent(node.acl())) {
            return false;
        }
        if (!proven) {
            proveKey(node.path());
        }
        client.setACL().withACL(key().lock()).forPath(node.path());
        return true;
    }

    /** A ZooKeeper that is set to another digest would take the ACL, and never let anyone in again. */
    private void proveKey(String parent) throws Exception {
        String probe = client.create()
                .withMode(CreateMode.EPHEMERAL_SEQUENTIAL)
                .withACL(key().lock())
                .forPath(parent + "/probe-");
        try {
            client.getData().forPath(probe);
            proven = true;
        } catch (KeeperException.NoAuthException e) {
            throw new IOException("ZooKeeper does not take the key for a node that the key has just locked, so nothing"
                    + " more was locked. Start it without zookeeper.DigestAuthenticationProvider.digestAlg.");
        } finally {
            client.delete().quietly().forPath(probe);
        }
    }

    private boolean unlock(Node node) throws Exception {
        if (!Access.isOfAnyGale(node.acl())) {
            return false;
        }
        client.setACL().withACL(OPEN_ACL_UNSAFE).forPath(node.path());
        return true;
    }

    private int walkStream(String stream, Visitor visitor) throws Exception {
        return complete(walk(
                stream,
                path -> STREAM_PARTS.stream()
                        .anyMatch(part -> Session.within(stream + "/" + part).test(path)),
                visitor));
    }

    /** A node's children are listed after it is visited, so that none slips in under a node that is being locked. */
    private Walk walk(String top, Predicate<String> included, Visitor visitor) throws Exception {
        int changed = 0;
        List<String> denied = new ArrayList<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(top.isEmpty() ? "/" : top));
        while (!waiting.isEmpty()) {
            String path = waiting.pop();
            try {
                Stat stat = new Stat();
                List<ACL> acl = client.getACL().storingStatIn(stat).forPath(path);
                changed += visitor.visit(new Node(path, acl, stat)) ? 1 : 0;
                client.getChildren().forPath(path).stream()
                        .map(child -> ZKPaths.makePath(path, child))
                        .filter(included)
                        .forEach(waiting::push);
            } catch (KeeperException.NoNodeException gone) {
                LOG.debug("{} went by itself", path);
            } catch (KeeperException.NoAuthException e) {
                denied.add(path);
            }
        }
        return new Walk(changed, denied);
    }

    private int complete(Walk walk) throws IOException {
        if (!walk.denied().isEmpty()) {
            throw session.lockedOut(walk.denied().get(0));
        }
        return walk.changed();
    }

    private Access key() {
        return session.access().orElseThrow();
    }
}
