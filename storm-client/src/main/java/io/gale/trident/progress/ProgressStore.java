package io.gale.trident.progress;

import io.gale.boot.EngineLoader;
import io.gale.config.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tree of nodes under {@code transactional.zookeeper.root}. Any thread may use it. An {@link IOException} means that
 * the store did not answer, and leaves a write in doubt.
 */
public interface ProgressStore extends AutoCloseable {
    /** Opens the store that a topology's settings name. It connects when it is first used. */
    static ProgressStore open(Map<String, Object> conf) {
        Settings settings = new Settings(conf);
        return MemoryProgress.of(settings)
                .orElseGet(() -> EngineLoader.service(Connector.class).connect(Ensemble.of(settings), settings));
    }

    /** Keeps those without the cluster's key from a stream's nodes. Its master calls this before it writes any. */
    default void protect(String stream) throws IOException {}

    /** A node's content, or null if there is no such node. */
    byte @Nullable [] read(String path) throws IOException;

    /** The names of a node's children; none if there is no such node. */
    List<String> children(String path) throws IOException;

    /**
     * How often a node has been overwritten, or -1 if there is no such node. This read and later ones see every write
     * that anyone had made before the call.
     */
    int version(String path) throws IOException;

    /**
     * Makes all the changes or none.
     *
     * @param versions the version that each of these nodes must have
     * @return false if one has another
     */
    boolean write(Map<String, Integer> versions, List<Change> changes) throws IOException;

    /** Whether topologies of other clusters can reach it. */
    boolean isShared();

    @Override
    void close();

    /** What the engine gives, since ZooKeeper's client is hidden behind its class loader. */
    interface Connector {
        /** Returns at once. */
        ProgressStore connect(Ensemble ensemble, Settings settings);
    }
}
