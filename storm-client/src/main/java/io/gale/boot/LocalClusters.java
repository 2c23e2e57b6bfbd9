package io.gale.boot;

import io.gale.generated.Control;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What {@code LocalCluster} needs of the engine. {@link EngineLoader#service} finds it. */
public interface LocalClusters {
    /** Starts a cluster in this JVM, with a supervisor for each list of ports. If told to listen, Nimbus takes its port. */
    Running start(Map<String, Object> conf, List<List<Integer>> supervisorPorts, boolean listen) throws IOException;

    /** Starts a ZooKeeper server on a free port of loopback. */
    ZooKeeper startZooKeeper(Path data) throws IOException;

    /** A ZooKeeper server in this JVM. */
    record ZooKeeper(int port, AutoCloseable stop) {}

    /** A cluster in this JVM. None of its threads keeps the JVM alive. */
    interface Running extends AutoCloseable {
        /** Returns its Nimbus, which takes topologies without jars. */
        Control.Iface nimbus();

        /** Returns the port that Nimbus listens on, or 0. */
        int port();

        /** Stops a supervisor and its workers. */
        void killSupervisor(String id);

        /** Waits until nothing more can happen before there is new input or time moves on. */
        void awaitIdle(long timeoutMillis) throws InterruptedException;

        /** Returns the errors that have ended workers, oldest first. */
        List<Throwable> failures();

        /** Closes every task, stops every thread and removes every file. */
        @Override
        void close();
    }
}
