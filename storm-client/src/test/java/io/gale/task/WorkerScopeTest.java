package io.gale.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.gale.text.Json;
import io.gale.topology.TaskLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.Config;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.metric.api.CountMetric;
import org.apache.storm.metric.api.MeanReducer;
import org.apache.storm.metric.api.ReducedMetric;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkerScopeTest {
    private final ExecutorService pool = Executors.newSingleThreadExecutor();
    private final AtomicReference<List<Integer>> workerTasks = new AtomicReference<>(List.of(1, 3));
    private final Map<String, Object> conf =
            Map.of(Config.TOPOLOGY_ACKER_EXECUTORS, 1, Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 30);
    private final StormTopology topology = topology();
    // The tasks are: __acker 1, count.words 2 and 3, spout 4.
    private final WorkerScope scope = new WorkerScope(
            "wc-1-99",
            topology,
            conf,
            TaskLayout.of(topology, conf),
            6700,
            Path.of("code"),
            Path.of("pids"),
            workerTasks::get,
            pool);
    private final TopologyContext context = scope.taskContext(3, new HashMap<>());

    private static StormTopology topology() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", () -> "word").addConfiguration(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 45);
        builder.setBolt("count.words", (tuple, out) -> {}, 2, "word", "count")
                .fieldsGrouping("spout", new Fields("lambda"));
        return builder.createTopology();
    }

    @AfterEach
    void stopPool() {
        pool.shutdown();
    }

    @Test
    void aTaskKnowsItsPlace() {
        assertThat(context.getThisComponentId()).isEqualTo("count.words");
        assertThat(context.getThisTaskIndex()).isEqualTo(1);
        assertThat(context.getThisInputFields()).isEqualTo(Map.of("spout", Map.of("default", List.of("lambda"))));
        assertThat(context.getTargets("spout"))
                .isEqualTo(Map.of("default", Map.of("count.words", Grouping.fields(List.of("lambda")))));
        assertThat(context.getComponentTasks("nobody")).isEmpty();
        assertThat(context.maxTopologyMessageTimeout()).isEqualTo(45);
    }

    @Test
    void systemComponentsHaveTasksButAreNotListed() {
        assertThat(context.getComponentIds()).containsExactlyInAnyOrder("spout", "count.words");
        assertThat(context.getTaskToComponent()).containsEntry(1, "__acker");
        assertThat(context.getComponentId(-1)).isEqualTo("__system");
        assertThat(context.getComponentOutputFields("__system", "__tick")).containsExactly("rate_secs");
    }

    @Test
    void describesItselfAsJson() {
        assertThat(Json.parseObject(context.toJSONString()))
                .containsEntry("taskid", 3)
                .containsEntry("streams", List.of("default"))
                .containsEntry(
                        "source->stream->grouping",
                        Map.of("spout", Map.of("default", Map.of("type", "FIELDS", "fields", List.of("lambda")))));
    }

    @Test
    void theWorkersTasksFollowARebalance() {
        workerTasks.set(List.of(3, 4));
        assertThat(context.getThisWorkerTasks()).containsExactly(3, 4);
        assertThat(scope.workerContext().getThisWorkerTasks()).containsExactly(3, 4);
    }

    @Test
    void dataIsSharedByTaskExecutorOrWorker() {
        Map<String, Object> executorData = new HashMap<>();
        TopologyContext first = scope.taskContext(2, executorData);
        TopologyContext second = scope.taskContext(3, executorData);
        first.setTaskData("key", "task");
        first.setExecutorData("key", "executor");
        scope.workerContext().setResource("key", "worker");

        assertThat(second.getTaskData("key")).isNull();
        assertThat(second.getExecutorData("key")).isEqualTo("executor");
        assertThat(context.getExecutorData("key")).isNull();
        assertThat(context.getResource("key")).isEqualTo("worker");
        assertThat(context.getSharedExecutor()).isSameAs(pool);
    }

    @Test
    void aHookIsPreparedWhenAddedAndThenHearsEvents() {
        List<String> heard = new ArrayList<>();
        context.addTaskHook(new BaseTaskHook() {
            @Override
            public void prepare(Map<String, Object> conf, TopologyContext context) {
                heard.add("prepare " + context.getThisTaskId());
            }

            @Override
            public void emit(EmitInfo info) {
                heard.add("emit " + info.stream);
            }
        });
        new EmitInfo(List.of(), "words", 3, List.of()).applyOn(context);
        assertThat(heard).containsExactly("prepare 3", "emit words");
    }

    @Test
    void bucketedMetricsAreRegisteredOnceAndOnlyWhileOpening() {
        ReducedMetric mean = context.registerMetric("mean", new MeanReducer(), 10);
        mean.update(1);
        mean.update(2L);

        assertThat(context.getRegisteredMetricByName("mean").getValueAndReset()).isEqualTo(1.5);
        assertThat(mean.getValueAndReset()).isNull();
        assertThatIllegalStateException()
                .isThrownBy(() -> context.registerMetric("mean", new CountMetric(), 60))
                .withMessageContaining("already");
        assertThatIllegalArgumentException().isThrownBy(() -> context.registerMetric("fast", new CountMetric(), 0));
        scope.markOpened(context);
        assertThatIllegalStateException()
                .isThrownBy(() -> context.registerMetric("late", new CountMetric(), 10))
                .withMessageContaining("prepare");
    }

    @Test
    void dropwizardMetricsAreNamedForTheirTask() {
        context.registerCounter("seen").inc();
        context.registerCounter("seen").inc();

        assertThat(scope.metrics().getRegistry().getCounters()).hasSize(1).allSatisfy((name, counter) -> {
            assertThat(name).matches("storm\\.topology\\.wc-1-99\\.[^.]+\\.count_words\\.3\\.6700-seen");
            assertThat(counter.getCount()).isEqualTo(2);
        });
    }

    @Test
    void aTaskMadeAnewRegistersItsGaugesAgain() {
        context.registerGauge("size", () -> "old");
        scope.taskContext(2, new HashMap<>()).registerGauge("size", () -> "neighbour");

        scope.taskContext(3, new HashMap<>()).registerGauge("size", () -> "new");

        assertThat(scope.metrics().getRegistry().getGauges().values())
                .map(gauge -> (String) gauge.getValue())
                .containsExactly("neighbour", "new");
    }
}
