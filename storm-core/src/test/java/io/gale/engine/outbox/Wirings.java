package io.gale.engine.outbox;

import io.gale.config.ConfigFiles;
import io.gale.engine.codec.FrameCheck;
import io.gale.engine.graph.Graph;
import io.gale.engine.tuple.Origins;
import io.gale.engine.tuple.RootIds;
import io.gale.serialization.Kryos;
import io.gale.task.WorkerScope;
import io.gale.topology.TaskLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;

/** The wiring of a small topology, for tests of parts that need no running engine. */
public final class Wirings {
    public static final String BOLT = "sink";
    public static final String SPOUT = "source";

    private Wirings() {}

    /** Task 1 is the acker. The bolt's tasks follow, then the spout's. */
    public static Wiring spoutAndBolt(int spoutTasks, int boltTasks, int backlogLimit) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, () -> "text").setNumTasks(spoutTasks);
        builder.setBolt(BOLT, tuple -> {}).setNumTasks(boltTasks).shuffleGrouping(SPOUT);
        return of(builder.createTopology(), backlogLimit);
    }

    static WorkerScope scope(StormTopology topology) {
        Map<String, Object> conf = ConfigFiles.defaults();
        TaskLayout layout = TaskLayout.of(topology, conf);
        return new WorkerScope(
                "test", topology, conf, layout, 1, Path.of("."), Path.of("."), List::of, ForkJoinPool.commonPool());
    }

    static Wiring of(StormTopology topology, int backlogLimit) {
        WorkerScope scope = scope(topology);
        TaskLayout layout = TaskLayout.of(topology, ConfigFiles.defaults());
        Graph graph = new Graph(topology, layout);
        RootIds roots = new RootIds(layout);
        return new Wiring(
                graph,
                new Origins(scope.workerContext().getRawTopology(), scope.workerContext()),
                roots,
                new FrameCheck(graph, roots),
                () -> Kryos.create(ConfigFiles.defaults()),
                backlogLimit,
                false,
                false);
    }
}
