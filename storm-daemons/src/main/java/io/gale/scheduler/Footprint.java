package io.gale.scheduler;

import io.gale.scheduler.placement.Requests;
import io.gale.scheduler.placement.Resources;
import io.gale.topology.TaskRange;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.scheduler.ExecutorDetails;

/** The CPU and memory that a topology's executors ask for, as the resource-aware scheduler counts them. */
public final class Footprint {
    private final Requests requests;

    /**
     * Reads the requests of these executors, each with its component.
     *
     * @throws io.gale.config.ConfigException if one is not a number from zero up
     */
    public Footprint(StormTopology topology, Map<String, Object> conf, Map<TaskRange, String> executors) {
        Map<ExecutorDetails, String> components = new HashMap<>();
        executors.forEach((tasks, component) -> components.put(details(tasks), component));
        requests = new Requests(topology, conf, components);
    }

    /** Returns what workers with these executors take of the machine that they share. */
    public Resources ofWorkers(List<? extends Collection<TaskRange>> workers) {
        List<List<ExecutorDetails>> all = workers.stream()
                .map(executors -> executors.stream().map(Footprint::details).toList())
                .toList();
        Resources shared =
                requests.sharedByNode(all.stream().flatMap(List::stream).toList());
        return all.stream().map(requests::ofWorker).reduce(shared, Resources::plus);
    }

    private static ExecutorDetails details(TaskRange tasks) {
        return new ExecutorDetails(tasks.first(), tasks.last());
    }
}
