package org.apache.storm;

import java.util.List;

/** The names of system components, streams and resources. */
public class Constants {
    /** The task that ticks come from. */
    public static final long SYSTEM_TASK_ID = -1;

    /** The component that ticks come from. */
    public static final String SYSTEM_COMPONENT_ID = "__system";

    /** The stream that ticks come on. */
    public static final String SYSTEM_TICK_STREAM_ID = "__tick";

    /** The direct stream on which coordinated bolts report how many tuples they sent. */
    public static final String COORDINATED_STREAM_ID = "org.apache.storm.coordination.CoordinatedBolt/coord-stream";

    // The keys of resource requests.
    public static final String COMMON_CPU_RESOURCE_NAME = "cpu.pcore.percent";
    public static final String COMMON_ONHEAP_MEMORY_RESOURCE_NAME = "onheap.memory.mb";
    public static final String COMMON_OFFHEAP_MEMORY_RESOURCE_NAME = "offheap.memory.mb";
    public static final String COMMON_TOTAL_MEMORY_RESOURCE_NAME = "memory.mb";

    // The rest of Storm's names, so that code which mentions them compiles.
    public static final List<Long> SYSTEM_EXECUTOR_ID = List.of(SYSTEM_TASK_ID, SYSTEM_TASK_ID);
    public static final Object TOPOLOGY = "topology";
    public static final Object LOAD_MAPPING = "load-mapping";
    public static final String SYSTEM_FLUSH_STREAM_ID = "__flush";
    public static final String METRICS_COMPONENT_ID_PREFIX = "__metrics_";
    public static final String METRICS_STREAM_ID = "__metrics";
    public static final String METRICS_TICK_STREAM_ID = "__metrics_tick";
    public static final String SYSTEM_TOPOLOGY = "system-topology";
    public static final String STORM_CONF = "storm-conf";
    public static final String STORM_ID = "storm-id";
    public static final String WORKER_ID = "worker-id";
    public static final String CONF = "conf";
    public static final String PORT = "port";
    public static final String TASK_TO_COMPONENT = "task->component";
    public static final String COMPONENT_TO_SORTED_TASKS = "component->sorted-tasks";
    public static final String COMPONENT_TO_STREAM_TO_FIELDS = "component->stream->fields";
    public static final String TASK_IDS = "task-ids";
    public static final String DEFAULT_SHARED_RESOURCES = "default-shared-resources";
    public static final String USER_SHARED_RESOURCES = "user-shared-resources";
    public static final String USER_TIMER = "user-timer";
    public static final String TRANSFER_FN = "transfer-fn";
    public static final String SUICIDE_FN = "suicide-fn";
    public static final String EXECUTOR_RECEIVE_QUEUE_MAP = "executor-receive-queue-map";
    public static final String STORM_ACTIVE_ATOM = "storm-active-atom";
    public static final String COMPONENT_TO_DEBUG_ATOM = "storm-component->debug-atom";
    public static final String NIMBUS_SEND_ASSIGNMENT_EXCEPTIONS = "nimbus:num-send-assignment-exceptions";
    public static final String SUPERVISOR_HEALTH_CHECK_TIMEOUTS = "supervisor:health-check-timeouts";
    public static final String WORKER_METRICS_REGISTRY = "worker-metrics-registry";
}
