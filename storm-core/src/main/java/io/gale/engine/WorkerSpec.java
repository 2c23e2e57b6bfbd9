package io.gale.engine;

import io.gale.engine.executor.Companion;
import io.gale.topology.TaskLayout;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.generated.StormTopology;

/**
 * What a worker is, whichever executors it runs.
 *
 * @param topology as submitted, with any system bolts and streams but those of acking
 * @param conf the topology's complete settings
 * @param userClasses loads the topology's classes, and is the context class loader of every thread that runs them
 */
public record WorkerSpec(
        String topologyId,
        StormTopology topology,
        Map<String, Object> conf,
        TaskLayout layout,
        WorkerAddress address,
        Path codeDir,
        Path pidDir,
        ClassLoader userClasses,
        Network network,
        Companion companion) {}
