package io.gale.streams.plan;

import io.gale.streams.run.Pipeline;
import io.gale.streams.run.PipelineBolt;
import io.gale.streams.run.StatefulPipelineBolt;
import io.gale.streams.run.WindowedPipelineBolt;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.jspecify.annotations.Nullable;

/** A bolt of the plan: the operations that run together in each of its tasks. */
final class Stage {
    final String id;
    final Pipeline pipeline;
    final @Nullable Window<?, ?> window;
    final List<Subscription> subscriptions = new ArrayList<>();

    private final boolean stateful;
    private int tasks;

    Stage(String id, int tasks, Pipeline pipeline, @Nullable Window<?, ?> window, boolean stateful) {
        this.id = id;
        this.tasks = tasks;
        this.pipeline = pipeline;
        this.window = window;
        this.stateful = stateful;
    }

    boolean hasOneTask() {
        return tasks == 1;
    }

    /** Makes all values meet, in one task. */
    void gather() {
        tasks = 1;
    }

    void addTo(TopologyBuilder builder) {
        BoltDeclarer bolt;
        if (window != null) {
            bolt = builder.setBolt(id, new WindowedPipelineBolt(pipeline, window), tasks);
        } else if (stateful) {
            bolt = builder.setBolt(id, new StatefulPipelineBolt(pipeline), tasks);
        } else {
            bolt = builder.setBolt(id, new PipelineBolt(pipeline), tasks);
        }
        subscriptions.forEach(subscription -> subscription.declare(bolt, tasks));
    }
}
