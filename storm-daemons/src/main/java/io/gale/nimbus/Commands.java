package io.gale.nimbus;

import io.gale.cluster.EventSampling;
import io.gale.cluster.Rebalance;
import io.gale.cluster.Shape;
import io.gale.cluster.Submission;
import io.gale.cluster.TimedLevel;
import io.gale.cluster.TopologyRecord;
import io.gale.config.Settings;
import io.gale.format.TopologyFormat;
import io.gale.logging.Logging;
import io.gale.text.Json;
import io.gale.topology.Components;
import io.gale.topology.SystemBolts;
import io.gale.topology.TaskLayout;
import io.gale.topology.TopologyValidator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.thrift.TApplicationException;
import org.jspecify.annotations.Nullable;

/** What an operator's commands make of a topology's record. Pure: a refusal changes nothing. */
final class Commands {
    private static final int MAX_LOGGERS = 1_000;

    /** Task ids, the bytes between workers and where Trident's progress is follow from these, so they never change. */
    private static final List<String> FIXED_AT_SUBMIT = List.of(
            TopologyFormat.SETTING,
            "storm.id",
            "topology.name",
            "topology.tasks",
            "topology.max.task.parallelism",
            "topology.acker.executors",
            "topology.eventlogger.executors",
            "topology.event.logger.register",
            "topology.metrics.consumer.register",
            "topology.blobstore.map",
            "topology.state.provider",
            "topology.state.provider.config",
            "topology.state.kryo.register",
            "topology.kryo.register",
            "topology.kryo.decorators",
            "topology.kryo.factory",
            "topology.fall.back.on.java.serialization",
            "gale.key.file",
            "storm.zookeeper.ssl.enable",
            "transactional.zookeeper.root",
            "transactional.zookeeper.servers",
            "transactional.zookeeper.port");

    private Commands() {}

    /** A second kill can bring the end forward, but not put it off. */
    static TopologyRecord kill(TopologyRecord topology, int waitSecs, long wallMillis) {
        long at = wallMillis + Math.max(0, waitSecs) * 1000L;
        Long earlier = topology.killAtMillis();
        return topology.withActive(false).withRebalance(null).withKillAt(earlier == null ? at : Math.min(at, earlier));
    }

    static TopologyRecord setActive(TopologyRecord topology, boolean active) throws NotAliveException {
        requireNotKilled(topology);
        return topology.withActive(active);
    }

    /** One that follows an unfinished rebalance builds on it, and takes its place or its turn. */
    static TopologyRecord rebalance(TopologyRecord topology, Definition definition, RebalanceOptions options)
            throws NotAliveException, InvalidTopologyException {
        requireNotKilled(topology);
        Rebalance unfinished = topology.rebalance();
        Shape base = unfinished != null ? unfinished.shape() : topology.shape();
        List<String> notes = new ArrayList<>();
        try {
            Map<String, Object> changes = options.is_set_topology_conf_overrides()
                    ? Json.parseObject(options.get_topology_conf_overrides())
                    : Map.of();
            int workers = options.is_set_num_workers()
                    ? options.get_num_workers()
                    : new Settings(changes).integer(Config.TOPOLOGY_WORKERS, base.workers());
            Shape shape = new Shape(
                    workers,
                    executorCounts(topology.submission(), base, options, notes),
                    overrides(base, changes, definition),
                    resources(definition, base, options));
            check(topology, definition, shape, notes);
            int waitSecs = options.is_set_wait_secs() ? options.get_wait_secs() : definition.defaultWaitSecs(shape);
            return topology.withRebalance(
                    new Rebalance(topology.revision() + 1, shape, Math.max(0, waitSecs), List.copyOf(notes)));
        } catch (IllegalArgumentException e) {
            throw new InvalidTopologyException(e.getMessage());
        }
    }

    static TopologyRecord setLogLevels(TopologyRecord topology, LogConfig config, long wallMillis)
            throws TApplicationException {
        Map<String, TimedLevel> levels = new TreeMap<>(topology.logLevels());
        for (Map.Entry<String, LogLevel> entry :
                orEmpty(config.get_named_logger_level()).entrySet()) {
            LogLevel change = entry.getValue();
            if (change.get_action() == LogLevelAction.REMOVE) {
                levels.remove(entry.getKey());
            } else if (change.get_action() == LogLevelAction.UPDATE) {
                String level = String.valueOf(change.get_target_log_level());
                if (!Logging.isLevel(level)) {
                    throw new TApplicationException(
                            level + " is not a log level. Use TRACE, DEBUG, INFO, WARN, ERROR or OFF.");
                }
                levels.put(
                        entry.getKey(), new TimedLevel(level, wallMillis, change.get_reset_log_level_timeout_secs()));
            }
        }
        if (levels.size() > MAX_LOGGERS) {
            throw new TApplicationException("A topology can have levels for " + MAX_LOGGERS + " loggers. Remove some.");
        }
        return topology.withLogLevels(levels);
    }

    static TopologyRecord sampleEvents(TopologyRecord topology, String component, EventSampling.Choice choice)
            throws TApplicationException {
        Set<String> components = topology.submission().taskCounts().keySet();
        if (!component.equals(EventSampling.WHOLE_TOPOLOGY) && !components.contains(component)) {
            throw new TApplicationException(unknown(component, components).getMessage());
        }
        if (!(choice.percent() >= 0 && choice.percent() <= 100)) {
            throw new TApplicationException(
                    "The sampling percentage must be from 0 to 100, not " + choice.percent() + ".");
        }
        if (choice.enabled() && !components.contains(SystemBolts.EVENT_LOGGER)) {
            throw new TApplicationException(topology.name() + " has no event logger. Submit it with "
                    + Config.TOPOLOGY_EVENTLOGGER_EXECUTORS + " set to 1 or more.");
        }
        return topology.withEventSampling(topology.events().with(component, choice));
    }

    static TopologyRecord expireLogLevels(TopologyRecord topology, long wallMillis) {
        Map<String, TimedLevel> levels = new TreeMap<>(topology.logLevels());
        return levels.values().removeIf(level -> level.hasExpired(wallMillis))
                ? topology.withLogLevels(levels)
                : topology;
    }

    private static Map<String, Integer> executorCounts(
            Submission submission, Shape base, RebalanceOptions options, List<String> notes) {
        Map<String, Integer> counts = new TreeMap<>(base.executorCounts());
        new TreeMap<>(orEmpty(options.get_num_executors())).forEach((component, count) -> {
            Integer tasks = submission.taskCounts().get(component);
            if (tasks == null) {
                throw unknown(component, counts.keySet());
            }
            if (count < 1) {
                throw new IllegalArgumentException(
                        "\"" + component + "\" needs 1 executor or more, not " + count + ".");
            }
            if (count > TaskLayout.MAX_TASKS) {
                throw new IllegalArgumentException(
                        "\"" + component + "\" cannot have " + count + " executors: the limit is "
                                + TaskLayout.MAX_TASKS + ", and its " + tasks + " tasks can use one each.");
            }
            if (count > tasks) {
                notes.add("\"" + component + "\" gets one executor for each of its tasks: " + tasks + ", not " + count
                        + ". For more, submit it again with setNumTasks.");
            }
            counts.put(component, Math.min(count, tasks));
        });
        return counts;
    }

    private static String overrides(Shape base, Map<String, Object> changes, Definition definition) {
        for (String key : FIXED_AT_SUBMIT) {
            if (changes.containsKey(key)
                    && !Objects.equals(changes.get(key), definition.conf().get(key))) {
                throw new IllegalArgumentException(key + " is fixed when a topology is submitted. Submit it again.");
            }
        }
        Map<String, Object> all = new TreeMap<>(Json.parseObject(base.overrides()));
        all.putAll(changes);
        all.remove(Config.TOPOLOGY_WORKERS);
        TopologyValidator.CLUSTER_LIMITS.forEach(all::remove);
        return Json.write(all);
    }

    private static Map<String, Map<String, Double>> resources(
            Definition definition, Shape base, RebalanceOptions options) {
        Set<String> components = Components.of(definition.topology()).keySet();
        Map<String, Map<String, Double>> all = new TreeMap<>(base.resources());
        orEmpty(options.get_topology_resources_overrides()).forEach((component, changes) -> {
            if (!components.contains(component)) {
                throw unknown(component, components);
            }
            if (!changes.values().stream().allMatch(Double::isFinite)) {
                throw new IllegalArgumentException("The resources of \"" + component + "\" must be numbers.");
            }
            Map<String, Double> requests = new TreeMap<>(all.getOrDefault(component, Map.of()));
            requests.putAll(changes);
            all.put(component, requests);
        });
        return all;
    }

    private static void check(TopologyRecord topology, Definition definition, Shape shape, List<String> notes)
            throws InvalidTopologyException {
        if (shape.workers() < 1) {
            throw new InvalidTopologyException("A topology needs 1 worker or more, not " + shape.workers() + ".");
        }
        Map<String, Object> conf = shape.applyTo(definition.conf());
        // Unless they are set, these follow the number of workers, but only at the submit.
        Map<String, Integer> tasks = topology.submission().taskCounts();
        conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, tasks.getOrDefault(TaskLayout.ACKER, 0));
        conf.put(Config.TOPOLOGY_EVENTLOGGER_EXECUTORS, tasks.getOrDefault(SystemBolts.EVENT_LOGGER, 0));
        TopologyValidator.validate(topology.name(), conf, definition.topologyIn(shape));
        int executors = shape.executorCounts().values().stream()
                .mapToInt(count -> count)
                .sum();
        int limit = new Settings(conf).integer("nimbus.executors.perTopology", Integer.MAX_VALUE);
        if (executors > limit) {
            throw new InvalidTopologyException(
                    "That makes " + executors + " executors, but nimbus.executors.perTopology allows " + limit + ".");
        }
        if (shape.workers() > executors) {
            notes.add("Each worker needs an executor, so there will be " + executors + " at most, not "
                    + shape.workers() + ".");
        }
    }

    private static IllegalArgumentException unknown(String component, Set<String> known) {
        return new IllegalArgumentException(
                "\"" + component + "\" is not a component. The components are " + known + ".");
    }

    private static void requireNotKilled(TopologyRecord topology) throws NotAliveException {
        if (topology.isKilled()) {
            throw new NotAliveException(topology.name() + " is not alive: it has been killed");
        }
    }

    private static <V> Map<String, V> orEmpty(@Nullable Map<String, V> map) {
        return map == null ? Map.of() : map;
    }
}
