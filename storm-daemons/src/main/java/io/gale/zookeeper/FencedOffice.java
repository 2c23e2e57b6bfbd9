package io.gale.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.Office;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;

/**
 * A leader's records in ZooKeeper. Each write is a transaction that first checks that the leader's node in the election
 * still exists: while it does, no other Nimbus can be first in the queue.
 *
 * <p>A record is the text of its node. One too large for that goes into child nodes first, and the node is then set to
 * {@code @} and their names, so that it still changes atomically.
 */
final class FencedOffice implements Office {
    /** Half of what ZooKeeper accepts by default. */
    static final int NODE_BYTES = 512 * 1024;

    private static final String IN_PARTS = "@";

    private final CuratorFramework client;
    private final String root;
    private final String fence;
    private final Runnable resign;

    /** The children of each record's node, by its path. Knowing them makes a change one round trip. */
    private final Map<String, List<String>> children = new HashMap<>();

    FencedOffice(CuratorFramework client, String root, String fence, Runnable resign) {
        this.client = client;
        this.root = root;
        this.fence = fence;
        this.resign = resign;
    }

    @Override
    public Map<String, String> readAll(Shelf shelf) throws IOException {
        String folder = folder(shelf);
        return attempt(() -> {
            // Being a write, this also brings the server that answers up to date with the last leader's writes.
            commit(client.checkExists().forPath(folder) == null ? List.of(create(folder, new byte[0])) : List.of());
            Map<String, String> records = new HashMap<>();
            for (String name : client.getChildren().forPath(folder)) {
                String record = read(folder + "/" + name);
                if (!record.isEmpty()) {
                    records.put(URLDecoder.decode(name, UTF_8), record);
                }
            }
            return records;
        });
    }

    @Override
    public void put(Shelf shelf, String key, String record) throws IOException {
        String path = path(shelf, key);
        byte[] bytes = record.getBytes(UTF_8);
        attempt(() -> {
            List<String> stale = childrenOf(path);
            List<String> parts = new ArrayList<>();
            boolean exists = stale != null;
            byte[] head = bytes;
            List<byte[]> contents = partsOf(bytes);
            if (!contents.isEmpty()) {
                if (!exists) {
                    commit(List.of(create(path, new byte[0])));
                    exists = true;
                }
                for (byte[] content : contents) {
                    String part = UUID.randomUUID().toString();
                    commit(List.of(create(path + "/" + part, content)));
                    parts.add(part);
                }
                head = (IN_PARTS + String.join(" ", parts)).getBytes(UTF_8);
            }
            List<CuratorOp> changes = deletions(path, stale);
            changes.add(exists ? client.transactionOp().setData().forPath(path, head) : create(path, head));
            commit(changes);
            return children.put(path, parts);
        });
    }

    @Override
    public void delete(Shelf shelf, String key) throws IOException {
        String path = path(shelf, key);
        attempt(() -> {
            List<String> stale = childrenOf(path);
            if (stale != null) {
                List<CuratorOp> changes = deletions(path, stale);
                changes.add(client.transactionOp().delete().forPath(path));
                commit(changes);
            }
            return children.remove(path);
        });
    }

    @Override
    public void resign() {
        resign.run();
    }

    /** Returns the contents of a record's child nodes, of which it has none if it fits in its own. */
    static List<byte[]> partsOf(byte[] record) {
        List<byte[]> parts = new ArrayList<>();
        if (record.length > NODE_BYTES) {
            for (int start = 0; start < record.length; start += NODE_BYTES) {
                parts.add(Arrays.copyOfRange(record, start, Math.min(record.length, start + NODE_BYTES)));
            }
        }
        return parts;
    }

    /** Empty if a leader died while it wrote the parts of a new record. */
    private String read(String path) throws Exception {
        String head = new String(client.getData().forPath(path), UTF_8);
        if (!head.startsWith(IN_PARTS)) {
            return head;
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        for (String part : head.substring(IN_PARTS.length()).split(" ", -1)) {
            whole.write(client.getData().forPath(path + "/" + part));
        }
        return whole.toString(UTF_8);
    }

    /** Null if the node does not exist. */
    private @Nullable List<String> childrenOf(String path) throws Exception {
        List<String> known = children.get(path);
        try {
            return known != null ? known : client.getChildren().forPath(path);
        } catch (KeeperException.NoNodeException e) {
            return null;
        }
    }

    private List<CuratorOp> deletions(String path, @Nullable List<String> names) throws Exception {
        List<CuratorOp> deletions = new ArrayList<>();
        for (String name : names == null ? List.<String>of() : names) {
            deletions.add(client.transactionOp().delete().forPath(path + "/" + name));
        }
        return deletions;
    }

    private CuratorOp create(String path, byte[] content) throws Exception {
        return client.transactionOp().create().forPath(path, content);
    }

    private void commit(List<CuratorOp> changes) throws Exception {
        List<CuratorOp> fenced = new ArrayList<>();
        fenced.add(client.transactionOp().check().forPath(fence));
        fenced.addAll(changes);
        client.transaction().forOperations(fenced);
    }

    private String folder(Shelf shelf) {
        return root + "/" + shelf.name().toLowerCase(Locale.ROOT);
    }

    private String path(Shelf shelf, String key) {
        return folder(shelf) + "/" + URLEncoder.encode(key, UTF_8);
    }

    /** Curator's methods declare Exception. */
    private static <T extends @Nullable Object> T attempt(Callable<T> operation) throws IOException {
        try {
            return operation.call();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for ZooKeeper");
        } catch (Exception e) {
            throw new IOException("ZooKeeper did not confirm it: " + e.getMessage(), e);
        }
    }
}
