package org.apache.storm.task;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.MetricSet;
import com.codahale.metrics.Timer;
import io.gale.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.metric.api.CombinedMetric;
import org.apache.storm.metric.api.ICombiner;
import org.apache.storm.metric.api.IMetric;
import org.apache.storm.metric.api.IReducer;
import org.apache.storm.metric.api.ReducedMetric;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A topology as one task sees it, with the task's own data, hooks and metrics. */
public class TopologyContext extends WorkerTopologyContext implements IMetricsContext {
    private final Integer taskId;
    private final Map<String, Long> blobToLastKnownVersion;
    private final Map<String, Object> taskData = new HashMap<>();
    private final Map<String, Object> executorData;
    // Read on any thread that uses the collector.
    private final List<ITaskHook> hooks = new CopyOnWriteArrayList<>();
    private final Map<Integer, Map<Integer, Map<String, IMetric>>> metricsByBucketAndTask;
    private final AtomicBoolean opened;
    private final StormMetricRegistry metricRegistry;

    /** Workers make contexts; unit tests may too, with null for whatever they never ask about. */
    public TopologyContext(
            StormTopology topology,
            Map<String, Object> topoConf,
            Map<Integer, String> taskToComponent,
            Map<String, List<Integer>> componentToSortedTasks,
            Map<String, Map<String, Fields>> componentToStreamToFields,
            Map<String, Long> blobToLastKnownVersion,
            String stormId,
            String codeDir,
            String pidDir,
            Integer taskId,
            Integer workerPort,
            List<Integer> workerTasks,
            Map<String, Object> defaultResources,
            Map<String, Object> userResources,
            Map<String, Object> executorData,
            Map<Integer, Map<Integer, Map<String, IMetric>>> registeredMetrics,
            AtomicBoolean openOrPrepareWasCalled,
            StormMetricRegistry metricRegistry) {
        super(
                topology,
                topoConf,
                taskToComponent,
                componentToSortedTasks,
                componentToStreamToFields,
                stormId,
                codeDir,
                pidDir,
                workerPort,
                workerTasks,
                defaultResources,
                userResources);
        this.taskId = taskId;
        this.blobToLastKnownVersion = blobToLastKnownVersion;
        this.executorData = executorData;
        this.metricsByBucketAndTask = registeredMetrics;
        this.opened = openOrPrepareWasCalled;
        this.metricRegistry = metricRegistry;
    }

    /** The version of each blob that this worker has. */
    public Map<String, Long> getBlobToLastKnownVersion() {
        return blobToLastKnownVersion;
    }

    /** This task's id, unique in the topology. */
    public int getThisTaskId() {
        return taskId;
    }

    /** The component that this task belongs to. */
    @SuppressWarnings("NullAway") // null only in a hand-made context that lacks its own task
    public String getThisComponentId() {
        return getComponentId(getThisTaskId());
    }

    /** The fields of one of this component's streams. */
    public Fields getThisOutputFields(String streamId) {
        return getComponentOutputFields(getThisComponentId(), streamId);
    }

    /** The field names of each of this component's streams. */
    public Map<String, List<String>> getThisOutputFieldsForStreams() {
        Map<String, List<String>> byStream = new HashMap<>();
        getThisStreams()
                .forEach(stream ->
                        byStream.put(stream, getThisOutputFields(stream).toList()));
        return byStream;
    }

    /** The streams that this component declares. */
    public Set<String> getThisStreams() {
        return getComponentStreams(getThisComponentId());
    }

    /** This task's rank among its component's tasks, from 0. */
    public int getThisTaskIndex() {
        int index = getComponentTasks(getThisComponentId()).stream()
                .sorted()
                .toList()
                .indexOf(getThisTaskId());
        if (index < 0) {
            throw new IllegalStateException(
                    "Task " + getThisTaskId() + " is not among the tasks of " + getThisComponentId());
        }
        return index;
    }

    /** The field names of this component's inputs, by source component, then by stream. */
    public Map<String, Map<String, List<String>>> getThisInputFields() {
        Map<String, Map<String, List<String>>> bySource = new HashMap<>();
        for (GlobalStreamId source : getThisSources().keySet()) {
            bySource.computeIfAbsent(source.get_componentId(), component -> new HashMap<>())
                    .put(source.get_streamId(), getComponentOutputFields(source).toList());
        }
        return bySource;
    }

    /** The streams that this component subscribes to, with their groupings. */
    public Map<GlobalStreamId, Grouping> getThisSources() {
        return getSources(getThisComponentId());
    }

    /** Who subscribes to this component: by stream, then by subscriber, the grouping. */
    public Map<String, Map<String, Grouping>> getThisTargets() {
        return getTargets(getThisComponentId());
    }

    /** Stores an object for this task alone. */
    public void setTaskData(String name, Object data) {
        taskData.put(name, data);
    }

    /** What {@link #setTaskData} stored, or null. */
    public @Nullable Object getTaskData(String name) {
        return taskData.get(name);
    }

    /** Stores an object for all tasks of this executor. */
    public void setExecutorData(String name, Object data) {
        executorData.put(name, data);
    }

    /** What a task of this executor stored with {@link #setExecutorData}, or null. */
    public @Nullable Object getExecutorData(String name) {
        return executorData.get(name);
    }

    /** Prepares the hook, and from then on tells it of this task's events. */
    public void addTaskHook(ITaskHook hook) {
        hook.prepare(topoConf, this);
        hooks.add(hook);
    }

    /** The live list of this task's hooks. */
    public List<ITaskHook> getHooks() {
        return hooks;
    }

    @Override
    public String toJSONString() {
        return Json.write(ContextJson.ofTask(this));
    }

    @Override
    public <T extends IMetric> T registerMetric(String name, T metric, int timeBucketSizeInSecs) {
        if (opened.get()) {
            throw new IllegalStateException(
                    "Metric " + name + " comes too late: call registerMetric from a bolt's prepare or a spout's open");
        }
        if (metric == null) {
            throw new IllegalArgumentException("Metric " + name + " is null");
        }
        if (timeBucketSizeInSecs < 1) {
            throw new IllegalArgumentException(
                    "Metric " + name + " needs a time bucket of at least 1 second, not " + timeBucketSizeInSecs);
        }
        if (getRegisteredMetricByName(name) != null) {
            throw new IllegalStateException("Metric " + name + " is already registered");
        }
        metricsByBucketAndTask
                .computeIfAbsent(timeBucketSizeInSecs, bucket -> new HashMap<>())
                .computeIfAbsent(taskId, task -> new HashMap<>())
                .put(name, metric);
        return metric;
    }

    @SuppressWarnings("rawtypes") // Storm's signature
    @Override
    public ReducedMetric registerMetric(String name, IReducer reducer, int timeBucketSizeInSecs) {
        return registerMetric(name, new ReducedMetric(reducer), timeBucketSizeInSecs);
    }

    @SuppressWarnings("rawtypes") // Storm's signature
    @Override
    public CombinedMetric registerMetric(String name, ICombiner combiner, int timeBucketSizeInSecs) {
        return registerMetric(name, new CombinedMetric(combiner), timeBucketSizeInSecs);
    }

    /** What this task gave {@code registerMetric} under this name, or null. */
    public @Nullable IMetric getRegisteredMetricByName(String name) {
        for (Map<Integer, Map<String, IMetric>> byTask : metricsByBucketAndTask.values()) {
            Map<String, IMetric> byName = byTask.get(taskId);
            if (byName != null && byName.containsKey(name)) {
                return byName.get(name);
            }
        }
        return null;
    }

    @Override
    public Timer registerTimer(String name) {
        return metricRegistry.timer(name, this);
    }

    @Override
    public Histogram registerHistogram(String name) {
        return metricRegistry.histogram(name, this);
    }

    @Override
    public Meter registerMeter(String name) {
        return metricRegistry.meter(name, this);
    }

    @Override
    public Counter registerCounter(String name) {
        return metricRegistry.counter(name, this);
    }

    @Override
    public <T> Gauge<T> registerGauge(String name, Gauge<T> gauge) {
        return metricRegistry.gauge(name, gauge, this);
    }

    @Override
    public void registerMetricSet(String prefix, MetricSet set) {
        metricRegistry.metricSet(prefix, set, this);
    }
}
