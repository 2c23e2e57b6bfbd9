package io.gale.stats;

import io.gale.config.Settings;
import io.gale.engine.WorkerAddress;
import io.gale.generated.Bottleneck;
import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.ExecutorFigures;
import io.gale.generated.StuckCall;
import io.gale.generated.Verdict;
import io.gale.topology.Components;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;

/**
 * Names what limits a topology; a pure function of its recent figures.
 *
 * <p>Backpressure spreads upstream, so full queues and waiting executors only show that there is a bottleneck. It is
 * where an executor works all the time instead of waiting. Spouts are not judged by that, as many sleep in nextTuple.
 */
final class Diagnosis {
    private static final double SATURATED = 0.8;
    private static final double HELD_BACK = 0.25;
    private static final double CPU_EXHAUSTED = 0.85;
    /** Before this age, an executor's time is mostly that of opening and warming up. */
    private static final double SETTLED_SECS = 3;

    private final Outline topology;
    private final List<Executor> executors;
    private final Map<String, Double> cpuByHost;
    private final Set<WorkerAddress> workers;

    private record Executor(ComponentFigures component, ExecutorFigures own) {
        String id() {
            return component.get_id();
        }

        boolean isSpout() {
            return component.get_kind() == ComponentKind.SPOUT;
        }

        double capacity() {
            return own.get_figures().get_capacity();
        }

        double heldBack() {
            return own.get_figures().get_held_back();
        }
    }

    private Diagnosis(Outline topology, List<ComponentFigures> components, Map<String, Double> cpuByHost) {
        this.topology = topology;
        this.cpuByHost = cpuByHost;
        this.workers = Set.copyOf(topology.places().values());
        this.executors = components.stream()
                .flatMap(component -> component.get_executors().stream().map(own -> new Executor(component, own)))
                .toList();
    }

    /** Judges by the components' figures, with their executors, and by the part of each host's CPU that they use. */
    static Bottleneck of(Outline topology, List<ComponentFigures> recent, Map<String, Double> cpuByHost) {
        Diagnosis diagnosis = new Diagnosis(topology, recent, cpuByHost);
        return diagnosis
                .stuck(false)
                .or(diagnosis::tooEarly)
                .or(() -> diagnosis
                        .busiestBolt()
                        .filter(bolt -> bolt.capacity() >= SATURATED)
                        .map(diagnosis::overloaded))
                .or(() -> diagnosis.stuck(true))
                .or(() -> diagnosis.outOfCpu(null))
                .or(diagnosis::heldBackSpout)
                .orElseGet(diagnosis::keepingUp);
    }

    private Optional<Bottleneck> stuck(boolean spouts) {
        return executors.stream()
                .filter(executor -> executor.own.is_set_stuck() && executor.isSpout() == spouts)
                .max(Comparator.comparingDouble(
                        executor -> executor.own.get_stuck().get_seconds()))
                .map(executor -> {
                    StuckCall call = executor.own.get_stuck();
                    String where = call.get_stack().isEmpty()
                            ? ""
                            : ", at " + call.get_stack().get(0);
                    return verdict(
                            Verdict.STUCK,
                            executor,
                            "Task " + call.get_task() + " of " + executor.id() + " has been in one call for "
                                    + Math.round(call.get_seconds()) + " s" + where + ".");
                });
    }

    private Optional<Bottleneck> tooEarly() {
        long unsettled = executors.stream()
                .filter(executor -> !executor.own.is_reporting() || executor.own.get_uptime_secs() < SETTLED_SECS)
                .count();
        String text = unsettled + " of " + executors.size() + " executors have only just started, or do not report.";
        return unsettled == 0 ? Optional.empty() : Optional.of(verdict(Verdict.UNKNOWN, null, text));
    }

    private Optional<Executor> busiestBolt() {
        return executors.stream()
                .filter(executor -> !executor.isSpout())
                .max(Comparator.comparingDouble(Executor::capacity));
    }

    private Bottleneck overloaded(Executor hottest) {
        ComponentFigures component = hottest.component;
        int count = component.get_num_executors();
        int tasks = component.get_num_tasks();
        double sum = component.get_executors().stream()
                .mapToDouble(own -> own.get_figures().get_capacity())
                .sum();
        double others = count == 1 ? hottest.capacity() : (sum - hottest.capacity()) / (count - 1);
        boolean skewed = others < hottest.capacity() / 2;
        int firstTask = hottest.own.get_tasks().get_task_start();
        if (skewed && firstTask == hottest.own.get_tasks().get_task_end()) {
            return verdict(
                    Verdict.SKEWED,
                    hottest,
                    "Task " + firstTask + " of " + hottest.id() + " is busy " + percent(hottest.capacity())
                            + " of the time, and the others " + percent(others)
                            + ". No rebalance splits a task: look for a hot key or a global grouping.");
        }
        String busy = hottest.id() + " is the bottleneck: it is busy " + percent(hottest.capacity()) + " of the time";
        return outOfCpu(hottest).orElseGet(() -> {
            if (count < tasks) {
                int better = skewed ? tasks : Math.min(tasks, 2 * count);
                String text = busy + ". Its " + tasks + " tasks can run on more executors than " + count + ".";
                return Remedy.executors(hottest.id(), better)
                        .addTo(verdict(Verdict.NEEDS_EXECUTORS, hottest, text), topology.name());
            }
            String way = component.get_kind() == ComponentKind.ACKER
                    ? "a higher " + Config.TOPOLOGY_ACKER_EXECUTORS
                    : "a higher parallelism hint, and setNumTasks to leave room for rebalancing";
            return verdict(
                    Verdict.NEEDS_TASKS,
                    hottest,
                    busy + ", and has an executor for each task. Submit the topology again with " + way + ".");
        });
    }

    /** Where no core is free, executors look busy while they wait for one, and more of them would not help. */
    private Optional<Bottleneck> outOfCpu(@Nullable Executor hottest) {
        return cpuByHost.entrySet().stream()
                .filter(host -> hottest == null || host.getKey().equals(hottest.own.get_host()))
                .filter(host -> host.getValue() >= CPU_EXHAUSTED)
                .max(Map.Entry.comparingByValue())
                .map(host -> {
                    String text = "The topology uses " + percent(Math.min(1, host.getValue())) + " of the CPU of "
                            + host.getKey() + (hottest == null ? "" : ", and " + hottest.id() + " is busiest") + ". ";
                    if (cpuByHost.keySet().containsAll(topology.hostsWithFreeSlots())) {
                        return verdict(
                                Verdict.NEEDS_CPU,
                                hottest,
                                text + "No other host has a free slot. Add one with a supervisor, then rebalance.");
                    }
                    return Remedy.workers(Math.max(workers.size(), cpuByHost.size() + 1))
                            .addTo(
                                    verdict(Verdict.NEEDS_CPU, hottest, text + "A rebalance can reach another host."),
                                    topology.name());
                });
    }

    /** A spout waits although no bolt is saturated. */
    private Optional<Bottleneck> heldBackSpout() {
        boolean boltsWait = executors.stream().anyMatch(bolt -> !bolt.isSpout() && bolt.heldBack() >= HELD_BACK);
        return executors.stream()
                .filter(executor -> executor.isSpout() && executor.heldBack() >= HELD_BACK)
                .max(Comparator.comparingDouble(Executor::heldBack))
                .flatMap(spout -> {
                    String waits = spout.id() + " waits " + percent(spout.heldBack()) + " of the time";
                    return (boltsWait ? Optional.<Bottleneck>empty() : pendingLimit(spout, waits))
                            .or(() -> workers.size() > 1
                                    ? Optional.of(slowLinks(waits))
                                    : busiestBolt().map(this::overloaded));
                });
    }

    private Optional<Bottleneck> pendingLimit(Executor spout, String waits) {
        String key = Config.TOPOLOGY_MAX_SPOUT_PENDING;
        var common = Components.of(topology.topology()).get(spout.id());
        var own = new Settings(common == null ? Map.of() : Components.conf(common)).optionalInteger(key);
        int limit = own.orElseGet(() -> new Settings(topology.conf()).integer(key, 0));
        var figures = spout.component.get_figures();
        boolean tracked = figures.get_pending()
                        + figures.get_acked().get_total()
                        + figures.get_failed().get_total()
                > 0;
        if (limit <= 0 || !tracked) {
            return Optional.empty();
        }
        String text = waits + " for acks, while the bolts have time to spare: " + key + " is " + limit + ".";
        if (own.isPresent()) {
            return Optional.of(verdict(Verdict.PENDING_LIMIT, spout, text + " Raise it where the spout sets it."));
        }
        return Optional.of(Remedy.setting(key, Math.min(Integer.MAX_VALUE, 2L * limit))
                .addTo(verdict(Verdict.PENDING_LIMIT, spout, text), topology.name()));
    }

    private Bottleneck slowLinks(String waits) {
        String text = waits + ", yet no bolt is saturated. Tuples are slow to cross between the " + workers.size()
                + " workers; fewer workers, smaller tuples or local groupings send less.";
        Bottleneck links = verdict(Verdict.SLOW_LINKS, null, text);
        return workers.size() > cpuByHost.size()
                ? Remedy.workers(cpuByHost.size()).addTo(links, topology.name())
                : links;
    }

    private Bottleneck keepingUp() {
        String busiest = busiestBolt()
                .filter(bolt -> bolt.capacity() >= 0.01)
                .map(bolt -> " The busiest is " + bolt.id() + ", at " + percent(bolt.capacity()) + ".")
                .orElse("");
        return verdict(Verdict.KEEPING_UP, null, "Nothing holds it back: the bolts keep up with the spouts." + busiest);
    }

    private static Bottleneck verdict(Verdict verdict, @Nullable Executor culprit, String explanation) {
        Bottleneck bottleneck = new Bottleneck(verdict, explanation);
        if (culprit != null) {
            bottleneck.set_component(culprit.id());
        }
        return bottleneck;
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
