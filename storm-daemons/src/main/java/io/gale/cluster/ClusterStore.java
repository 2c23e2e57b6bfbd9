package io.gale.cluster;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * One daemon's session with the place that holds the cluster's truth. Watchers are called on the store's threads, one
 * call at a time, and must not block. The store rides out outages by itself.
 */
public interface ClusterStore extends AutoCloseable {
    /** Lists a supervisor for as long as this session lives. */
    void register(SupervisorInfo supervisor);

    /** Tells the watcher the listed supervisors, whenever they change. */
    void watchSupervisors(Consumer<List<SupervisorInfo>> watcher);

    /** Tells the watcher the Nimbuses that stand for election, the leader first, whenever they change. */
    void watchNimbuses(Consumer<List<NimbusInfo>> watcher);

    /** Stands for election until this session is closed. */
    void standForElection(NimbusInfo nimbus, Candidate candidate) throws IOException;

    @Override
    void close();

    /** Hears how elections go. */
    interface Candidate {
        /** It leads, until it is deposed or elected anew. What it knew of the records is out of date. */
        void elected(Office office);

        /** It does not lead, or cannot tell. */
        void deposed();
    }
}
