package io.gale.nimbus;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Shape;
import io.gale.cluster.TopologyRecord;
import io.gale.config.ConfigException;
import io.gale.scheduler.Footprint;
import io.gale.scheduler.placement.Resources;
import io.gale.topology.TaskRange;
import java.util.List;
import java.util.Map;

/** What a topology's executors ask for: all of them, and those that are placed, by the id of their supervisor. */
record Reservations(Resources requested, Map<String, Resources> bySupervisor) {
    static final Reservations NONE = new Reservations(Resources.NONE, Map.of());

    static Reservations of(TopologyRecord topology, Definition definition) {
        Shape shape = topology.shape();
        Map<TaskRange, String> executors = topology.submission().executorsIn(shape);
        Footprint footprint;
        try {
            footprint = new Footprint(definition.topologyIn(shape), shape.applyTo(definition.conf()), executors);
        } catch (ConfigException badRequest) {
            // A scheduler that goes by requests says so in the topology's status. It must not fail every listing.
            return NONE;
        }
        return new Reservations(
                footprint.ofWorkers(List.of(executors.keySet())),
                topology.assignment().workers().stream()
                        .collect(groupingBy(
                                AssignedWorker::supervisorId,
                                mapping(
                                        AssignedWorker::executors,
                                        collectingAndThen(toList(), footprint::ofWorkers)))));
    }

    Resources assigned() {
        return bySupervisor.values().stream().reduce(Resources.NONE, Resources::plus);
    }
}
