package io.gale.boot;

import io.gale.generated.Control;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What {@code LocalCluster} needs of the engine. {@link EngineLoader#service} finds it. */
public interface LocalClusters {
    /** Starts a cluster in this JVM, with a supervisor for each list of ports. */
    Running start(Map<String, Object> conf, List<List<Integer>> supervisorPorts) throws IOException;

    /** A cluster in this JVM. None of its threads keeps the JVM alive. */
    interface Running extends AutoCloseable {
        /** Returns its Nimbus, which takes topologies without jars. */
        Control.Iface nimbus();

        /** Closes every task, stops every thread and removes every file. */
        @Override
        void close();
    }
}
