package org.apache.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.topology.Components;
import java.io.ObjectStreamClass;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.grouping.PartialKeyGrouping;
import org.apache.storm.grouping.ShuffleGrouping;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.hooks.SubmitterHookException;
import org.apache.storm.lambda.LambdaBiConsumerBolt;
import org.apache.storm.lambda.LambdaConsumerBolt;
import org.apache.storm.lambda.LambdaSpout;
import org.apache.storm.spout.RawMultiScheme;
import org.apache.storm.spout.RawScheme;
import org.apache.storm.spout.SchemeAsMultiScheme;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseComponent;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.topology.base.BaseTickTupleAwareRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ApacheStormTopologyIT {
    private static StormTopology theirs;

    @BeforeAll
    static void buildWithApacheStorm() throws Exception {
        theirs = new StormTopology();
        new TDeserializer().deserialize(theirs, ApacheStormLoader.run(SampleTopology.class));
    }

    static Stream<Class<?>> serializableClasses() {
        return Stream.of(
                Fields.class,
                Values.class,
                BaseComponent.class,
                BaseBasicBolt.class,
                BaseRichBolt.class,
                BaseRichSpout.class,
                BaseTickTupleAwareRichBolt.class,
                BasicBoltExecutor.class,
                LambdaSpout.class,
                LambdaConsumerBolt.class,
                LambdaBiConsumerBolt.class,
                RawScheme.class,
                RawMultiScheme.class,
                SchemeAsMultiScheme.class,
                BaseWorkerHook.class,
                ShuffleGrouping.class,
                PartialKeyGrouping.class,
                PartialKeyGrouping.BalancedTargetSelector.class,
                PartialKeyGrouping.RandomTwoTaskAssignmentCreator.class,
                FailedException.class,
                ReportedFailedException.class,
                SubmitterHookException.class,
                SharedOnHeap.class,
                SharedOffHeapWithinNode.class,
                SharedOffHeapWithinWorker.class);
    }

    @ParameterizedTest
    @MethodSource("serializableClasses")
    void serialFormsAreTheSame(Class<?> ours) throws Exception {
        assertThat(serialForm(ours)).isEqualTo(serialForm(ApacheStormLoader.INSTANCE.loadClass(ours.getName())));
    }

    @Test
    void bothBuildersDescribeTheSameTopology() {
        StormTopology ours = SampleTopology.build();

        assertThat(describe(ours)).isEqualTo(describe(theirs));
        assertThat(ours.get_shared_memory()).isEqualTo(theirs.get_shared_memory());
        assertThat(ours.get_component_to_shared_memory()).isEqualTo(theirs.get_component_to_shared_memory());
    }

    @Test
    void itsLambdasRunOnOurClasses() {
        RecordingCollector recorder = new RecordingCollector();
        IRichSpout spout = Utils.javaDeserialize(
                theirs.get_spouts().get("words").get_spout_object().get_serialized_java(), IRichSpout.class);
        spout.open(Map.of(), null, new SpoutOutputCollector(recorder));
        spout.nextTuple();
        IRichBolt split = bolt("split");
        split.prepare(Map.of(), null, new OutputCollector(recorder));
        split.execute(RecordingCollector.tuple("gale"));

        assertThat(recorder.events)
                .containsExactly(
                        "emit default [gale] id null", "emit default [gale, 1] anchors [[gale]]", "ack [gale]");
    }

    @Test
    void itsFieldsGroupingsAndHooksOpenWithOurClasses() {
        SampleTopology.Rich rich = (SampleTopology.Rich) bolt("rich");
        assertThat(rich.fields.fieldIndex("b")).isEqualTo(1);
        assertThat(rich.values).containsExactly(1, "two");
        assertThat(rich.scheme
                        .deserialize(ByteBuffer.wrap(new byte[] {7}))
                        .iterator()
                        .next())
                .containsExactly(new byte[] {7});

        WorkerTopologyContext context = new WorkerTopologyContext(
                null,
                Map.of(),
                null,
                null,
                Map.of("split", Map.of("default", new Fields("word", "count"))),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        assertThat(theirs.get_bolts().get("rich").get_common().get_inputs())
                .hasSize(2)
                .allSatisfy((stream, serialized) -> {
                    CustomStreamGrouping grouping =
                            Utils.javaDeserialize(serialized.get_custom_serialized(), CustomStreamGrouping.class);
                    grouping.prepare(context, stream, List.of(8, 9));
                    assertThat(Stream.of(1, 2)
                                    .flatMap(count -> grouping.chooseTasks(1, new Values("gale", count)).stream()))
                            .containsExactlyInAnyOrder(8, 9);
                });
        assertThat(Utils.javaDeserialize(
                        Utils.toByteArray(theirs.get_worker_hooks().get(0).duplicate()), Object.class))
                .isInstanceOf(BaseWorkerHook.class);
    }

    private static IRichBolt bolt(String id) {
        return Utils.javaDeserialize(
                theirs.get_bolts().get(id).get_bolt_object().get_serialized_java(), IRichBolt.class);
    }

    private static String serialForm(Class<?> type) {
        ObjectStreamClass form = ObjectStreamClass.lookup(type);
        return type.getSuperclass().getName() + " " + form.getSerialVersionUID() + " "
                + Arrays.toString(form.getFields());
    }

    private static Map<String, List<Object>> describe(StormTopology topology) {
        Map<String, List<Object>> described = new TreeMap<>();
        Components.of(topology).forEach((id, common) -> {
            Map<GlobalStreamId, Object> inputs = new HashMap<>();
            common.get_inputs()
                    .forEach((stream, grouping) -> inputs.put(
                            stream,
                            grouping.is_set_custom_serialized()
                                    ? Utils.javaDeserialize(grouping.get_custom_serialized(), Object.class)
                                            .getClass()
                                    : grouping));
            described.put(
                    id,
                    List.of(
                            inputs,
                            common.get_streams(),
                            common.is_set_parallelism_hint(),
                            common.get_parallelism_hint(),
                            Components.conf(common)));
        });
        return described;
    }
}
