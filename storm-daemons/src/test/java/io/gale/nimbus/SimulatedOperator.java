package io.gale.nimbus;

import io.gale.cluster.Shape;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.TopologyRecord;
import io.gale.config.ConfigFiles;
import io.gale.simulation.World;
import io.gale.topology.TaskLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/** Gives commands to a Nimbus that says that it leads, which the real {@link Commands} then carry out. */
public final class SimulatedOperator {
    private static final StoredFile NO_FILE = StoredFile.of(new byte[0]);
    private static final Map<String, Object> DEFAULTS = ConfigFiles.defaults();

    private final World world;
    private final Map<String, Definition> definitions = new HashMap<>();

    private interface Command {
        TopologyRecord applyTo(TopologyRecord topology) throws TException;
    }

    public SimulatedOperator(World world) {
        this.world = world;
    }

    /** Submits a spout, a bolt and an acker for each worker, with that many executors in all. */
    public void submit(int workers, int executors) {
        int spouts = Math.max(1, (executors - workers) / 4);
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", () -> "x", spouts);
        builder.setBolt("bolt", tuple -> {}, executors - workers - spouts).shuffleGrouping("spout");
        StormTopology topology = builder.createTopology();
        Map<String, Object> conf = Utils.merge(DEFAULTS, Map.of(Config.TOPOLOGY_WORKERS, workers));

        String id = "t" + definitions.size();
        definitions.put(id, new Definition(topology, conf));
        Map<String, Integer> tasks = TaskLayout.of(topology, conf).taskCounts();
        Submission submission = new Submission(id, id, "me", world.timeline.now(), tasks, NO_FILE, NO_FILE, List.of());
        Shape shape = new Shape(workers, TaskLayout.executorCounts(topology, conf), "{}", Map.of());
        world.note("submit " + id + " " + shape);
        world.anyLeader()
                .filter(nimbus -> nimbus.act(leader -> leader.store(TopologyRecord.submitted(submission, shape, true))))
                .ifPresent(nimbus -> world.auditor.acknowledged(id));
    }

    public void rebalance(String id, RebalanceOptions options) {
        give("rebalance " + options, id, topology -> Commands.rebalance(topology, definitions.get(id), options));
    }

    public void setActive(String id, boolean active) {
        give(active ? "activate" : "deactivate", id, topology -> Commands.setActive(topology, active));
    }

    public void kill(String id, int waitSecs) {
        give("kill -w " + waitSecs, id, topology -> {
            world.auditor.killAsked(id);
            return Commands.kill(topology, waitSecs, world.timeline.now());
        });
    }

    Optional<Definition> definitionOf(Submission submission) {
        return Optional.of(definitions.get(submission.id()));
    }

    private void give(String words, String id, Command command) {
        world.note(id + ": " + words);
        world.anyLeader()
                .ifPresent(nimbus -> nimbus.find(id)
                        .ifPresent(topology -> nimbus.act(leader -> leader.store(command.applyTo(topology)))));
    }
}
