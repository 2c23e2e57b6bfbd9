package io.gale.ui.metrics;

import java.util.Locale;

/** Every metric, named without its prefix. Users' queries hold these names, so none may change. */
enum Metric {
    NIMBUS_UP("Whether the leading Nimbus answered. If not, this is the only metric."),
    NIMBUSES("Nimbuses that are up, the leader too."),
    SUPERVISORS("Supervisors that are up."),
    SUPERVISOR_SLOTS("A supervisor's slots."),
    SUPERVISOR_SLOTS_USED("Those of a supervisor's slots that are assigned."),

    TOPOLOGY_STATUS("1 for the status that a topology has, and 0 for the others."),
    TOPOLOGY_UPTIME_SECONDS("The time since the submit."),
    TOPOLOGY_WORKERS("The workers that a topology is assigned."),
    TOPOLOGY_WORKERS_WANTED("The workers that it asks for, or its executors if they are fewer."),
    TOPOLOGY_BOTTLENECK("Always 1. Its labels say what limits the topology, judged by the last ten seconds."),
    TOPOLOGY_LAST_ERROR_TIMESTAMP_SECONDS("When any component last reported an error."),

    WORKER_UP("Whether an assigned worker runs."),
    WORKER_UPTIME_SECONDS("The time since a running worker started."),
    WORKER_FAILED_LAUNCHES("How many launches in a row have ended early."),

    COMPONENT_EXECUTORS("A component's executors."),
    COMPONENT_TASKS("A component's tasks."),
    COMPONENT_CAPACITY_RATIO("The part of the last ten seconds that the busiest executor worked."),
    COMPONENT_HELD_BACK_RATIO("The greatest part of the last ten seconds that an executor was held back."),
    COMPONENT_QUEUED_TUPLES("Tuples in a component's inboxes."),
    COMPONENT_PENDING_TREES("The trees that a spout has open, or that the ackers track."),
    COMPONENT_STUCK_CALLS("Calls of a component's code that have run for over five seconds."),

    EMITTED_TUPLES("Calls of emit."),
    TRANSFERRED_TUPLES("Tuples sent. An emit to three tasks is three."),
    SPOUT_ACKED_TUPLES("Calls of a spout's ack."),
    SPOUT_FAILED_TUPLES("Calls of a spout's fail, for timeouts too."),
    BOLT_EXECUTED_TUPLES("Tuples that a bolt was given."),
    BOLT_ACKED_TUPLES("Tuples that a bolt acked."),
    BOLT_FAILED_TUPLES("Tuples that a bolt failed."),

    SPOUT_COMPLETE_LATENCY_SECONDS("From a spout's emit to the ack of the whole tree."),
    BOLT_EXECUTE_LATENCY_SECONDS("The time in a bolt's execute."),
    BOLT_PROCESS_LATENCY_SECONDS("From the start of execute to the tuple's ack."),

    USER_EVENTS("A task's own counters, meters and count metrics."),
    USER_VALUE("A task's own gauges, and the latest bucket of its other metrics."),
    USER_DISTRIBUTION("A task's own histograms."),
    USER_DURATION_SECONDS("A task's own timers.");

    private final String help;

    Metric(String help) {
        this.help = help;
    }

    String id() {
        return "gale_" + name().toLowerCase(Locale.ROOT);
    }

    String help() {
        return help;
    }
}
