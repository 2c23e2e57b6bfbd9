package org.apache.storm.topology;

import io.gale.state.checkpoint.CheckpointStream;
import io.gale.text.Json;
import io.gale.topology.Components;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.grouping.PartialKeyGrouping;
import org.apache.storm.hooks.IWorkerHook;
import org.apache.storm.lambda.LambdaBiConsumerBolt;
import org.apache.storm.lambda.LambdaConsumerBolt;
import org.apache.storm.lambda.LambdaSpout;
import org.apache.storm.lambda.SerializableBiConsumer;
import org.apache.storm.lambda.SerializableConsumer;
import org.apache.storm.lambda.SerializableSupplier;
import org.apache.storm.spout.CheckpointSpout;
import org.apache.storm.state.State;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Wires spouts and bolts into a topology.
 *
 * <pre>{@code
 * TopologyBuilder builder = new TopologyBuilder();
 * builder.setSpout("lines", new LineSpout());
 * builder.setBolt("words", new SplitBolt(), 4).shuffleGrouping("lines");
 * builder.setBolt("counts", new CountBolt(), 4).fieldsGrouping("words", new Fields("word"));
 * StormSubmitter.submitTopology("count", new Config(), builder.createTopology());
 * }</pre>
 *
 * <p>A parallelism hint is the number of executors (threads) that a component starts with; without one it has one. An
 * id that is in use, or a hint below 1, is an {@link IllegalArgumentException}.
 */
public class TopologyBuilder {
    private final Map<String, IRichSpout> spouts = new HashMap<>();
    private final Map<String, IRichBolt> bolts = new HashMap<>();
    private final Map<String, ComponentCommon> commons = new HashMap<>();
    private final Map<String, Set<String>> sharedMemoryByComponent = new HashMap<>();
    private final Map<String, SharedMemory> sharedMemory = new HashMap<>();
    private final List<ByteBuffer> workerHooks = new ArrayList<>();

    /**
     * Serializes the components, as they are now, into a topology that can be submitted.
     *
     * @throws IllegalStateException if a component holds something that is not serializable
     */
    public StormTopology createTopology() {
        boolean stateful = bolts.values().stream().anyMatch(StatefulBoltExecutor.class::isInstance);
        if (stateful) {
            addCheckpointing();
        }
        // Streams are declared first: a component may keep what it works out there, and expect it in the worker.
        spouts.forEach(this::declareStreams);
        bolts.forEach(this::declareStreams);
        Map<String, SpoutSpec> spoutSpecs = new HashMap<>();
        spouts.forEach((id, spout) -> spoutSpecs.put(
                id,
                new SpoutSpec(ComponentObject.serialized_java(serialize("Spout '" + id + "'", spout)), common(id))));
        Map<String, Bolt> boltSpecs = new HashMap<>();
        bolts.forEach((id, bolt) -> boltSpecs.put(
                id, new Bolt(ComponentObject.serialized_java(serialize("Bolt '" + id + "'", bolt)), common(id))));

        StormTopology topology = new StormTopology(spoutSpecs, boltSpecs, new HashMap<>());
        topology.set_worker_hooks(workerHooks);
        if (!sharedMemory.isEmpty()) {
            topology.set_component_to_shared_memory(sharedMemoryByComponent);
            topology.set_shared_memory(sharedMemory);
        }
        StormTopology own = topology.deepCopy(); // shares nothing with later declarations
        if (stateful) {
            CheckpointStream.mirrorEdges(own);
        }
        return own;
    }

    /** Adds a bolt that anchors and acks for itself. */
    public BoltDeclarer setBolt(String id, IRichBolt bolt) throws IllegalArgumentException {
        return setBolt(id, bolt, null);
    }

    /** Adds a bolt that anchors and acks for itself, with a parallelism hint. */
    public BoltDeclarer setBolt(String id, IRichBolt bolt, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        add(id, bolt, parallelismHint);
        bolts.put(id, bolt);
        return new BoltGetter(id);
    }

    /** Adds a bolt whose anchoring and acking are done for it. */
    public BoltDeclarer setBolt(String id, IBasicBolt bolt) throws IllegalArgumentException {
        return setBolt(id, bolt, null);
    }

    /** Adds a bolt whose anchoring and acking are done for it, with a parallelism hint. */
    public BoltDeclarer setBolt(String id, IBasicBolt bolt, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        return setBolt(id, new BasicBoltExecutor(bolt), parallelismHint);
    }

    /** Adds a bolt that is given its input a window at a time. */
    public BoltDeclarer setBolt(String id, IWindowedBolt bolt) throws IllegalArgumentException {
        return setBolt(id, bolt, null);
    }

    /** Adds a bolt that is given its input a window at a time, with a parallelism hint. */
    public BoltDeclarer setBolt(String id, IWindowedBolt bolt, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        return setBolt(id, new WindowedBoltExecutor(bolt), parallelismHint);
    }

    /** Adds a bolt with state, and with it checkpoints to the whole topology. */
    public <T extends State> BoltDeclarer setBolt(String id, IStatefulBolt<T> bolt) throws IllegalArgumentException {
        return setBolt(id, bolt, null);
    }

    /** Adds a bolt with state, with a parallelism hint. */
    public <T extends State> BoltDeclarer setBolt(String id, IStatefulBolt<T> bolt, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        return setBolt(id, new StatefulBoltExecutor<>(bolt), parallelismHint);
    }

    /** Adds a windowed bolt with state, and with it checkpoints to the whole topology. */
    public <T extends State> BoltDeclarer setBolt(String id, IStatefulWindowedBolt<T> bolt)
            throws IllegalArgumentException {
        return setBolt(id, bolt, null);
    }

    /** Adds a windowed bolt with state, with a parallelism hint. */
    public <T extends State> BoltDeclarer setBolt(
            String id, IStatefulWindowedBolt<T> bolt, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        return setBolt(id, new StatefulWindowedBoltExecutor<>(bolt), parallelismHint);
    }

    /** Adds a lambda as a basic bolt that emits the given fields. */
    public BoltDeclarer setBolt(
            String id, SerializableBiConsumer<Tuple, BasicOutputCollector> biConsumer, String... fields)
            throws IllegalArgumentException {
        return setBolt(id, biConsumer, (Number) null, fields);
    }

    /** Adds a lambda as a basic bolt that emits the given fields, with a parallelism hint. */
    public BoltDeclarer setBolt(
            String id,
            SerializableBiConsumer<Tuple, BasicOutputCollector> biConsumer,
            @Nullable Number parallelismHint,
            String... fields)
            throws IllegalArgumentException {
        return setBolt(id, new LambdaBiConsumerBolt(biConsumer, fields), parallelismHint);
    }

    /** Adds a lambda as a basic bolt that emits nothing. */
    public BoltDeclarer setBolt(String id, SerializableConsumer<Tuple> consumer) throws IllegalArgumentException {
        return setBolt(id, consumer, null);
    }

    /** Adds a lambda as a basic bolt that emits nothing, with a parallelism hint. */
    public BoltDeclarer setBolt(String id, SerializableConsumer<Tuple> consumer, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        return setBolt(id, new LambdaConsumerBolt(consumer), parallelismHint);
    }

    /** Adds a spout. */
    public SpoutDeclarer setSpout(String id, IRichSpout spout) throws IllegalArgumentException {
        return setSpout(id, spout, null);
    }

    /** Adds a spout, with a parallelism hint. */
    public SpoutDeclarer setSpout(String id, IRichSpout spout, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        add(id, spout, parallelismHint);
        spouts.put(id, spout);
        return new SpoutGetter(id);
    }

    /** Adds a lambda as a {@link LambdaSpout}. */
    public SpoutDeclarer setSpout(String id, SerializableSupplier<?> supplier) throws IllegalArgumentException {
        return setSpout(id, supplier, null);
    }

    /** Adds a lambda as a {@link LambdaSpout}, with a parallelism hint. */
    public SpoutDeclarer setSpout(String id, SerializableSupplier<?> supplier, @Nullable Number parallelismHint)
            throws IllegalArgumentException {
        return setSpout(id, new LambdaSpout(supplier), parallelismHint);
    }

    /** Adds a hook, as it is now, that runs at the start and end of every worker. */
    public void addWorkerHook(IWorkerHook workerHook) {
        if (workerHook == null) {
            throw new IllegalArgumentException("WorkerHook must not be null.");
        }
        workerHooks.add(
                ByteBuffer.wrap(serialize("Worker hook " + workerHook.getClass().getName(), workerHook)));
    }

    private void add(String id, IComponent component, @Nullable Number parallelismHint) {
        if (commons.containsKey(id)) {
            throw new IllegalArgumentException(
                    (bolts.containsKey(id) ? "Bolt" : "Spout") + " has already been declared for id " + id);
        }
        ComponentCommon common = new ComponentCommon(new HashMap<>(), new HashMap<>());
        if (parallelismHint != null) {
            if (parallelismHint.intValue() < 1) {
                throw new IllegalArgumentException(
                        "Parallelism must be positive, but '" + id + "' has " + parallelismHint);
            }
            common.set_parallelism_hint(parallelismHint.intValue());
        }
        Map<String, Object> conf = component.getComponentConfiguration();
        if (conf != null) {
            common.set_json_conf(Json.write(conf));
        }
        commons.put(id, common);
    }

    /** Adds only what is missing, since a builder may make its topology more than once. */
    private void addCheckpointing() {
        if (!spouts.containsKey(CheckpointStream.SPOUT)) {
            setSpout(CheckpointStream.SPOUT, new CheckpointSpout(), 1).setNumTasks(1);
        }
        bolts.replaceAll((id, bolt) -> bolt instanceof StatefulBoltExecutor || bolt instanceof CheckpointTupleForwarder
                ? bolt
                : new CheckpointTupleForwarder(bolt));
    }

    private ComponentCommon common(String id) {
        return Objects.requireNonNull(commons.get(id), id);
    }

    private void declareStreams(String id, IComponent component) {
        OutputFieldsGetter outputs = new OutputFieldsGetter();
        component.declareOutputFields(outputs);
        common(id).set_streams(outputs.getFieldsDeclaration());
    }

    private static byte[] serialize(String what, Serializable object) {
        try {
            return Utils.javaSerialize(object);
        } catch (RuntimeException e) {
            if (e.getCause() instanceof NotSerializableException cause) {
                throw new IllegalStateException(
                        what + " contains a non-serializable field of type " + cause.getMessage()
                                + ". Make the field transient, and give it its value in the method that runs on the worker: open, prepare or start.",
                        e);
            }
            throw e;
        }
    }

    /** Records the settings of one component. */
    @SuppressWarnings("rawtypes") // Storm's signature
    protected class ConfigGetter<T extends ComponentConfigurationDeclarer> extends BaseConfigurationDeclarer<T> {
        final String id;

        public ConfigGetter(String id) {
            this.id = id;
        }

        @Override
        public T addConfigurations(@Nullable Map<String, Object> conf) {
            if (conf != null && !conf.isEmpty()) {
                if (conf.containsKey(Config.TOPOLOGY_KRYO_REGISTER)) {
                    throw new IllegalArgumentException(
                            "Cannot set " + Config.TOPOLOGY_KRYO_REGISTER
                                    + " through a declarer; set it in the topology's conf or in the component's getComponentConfiguration()");
                }
                Map<String, Object> merged = getComponentConfiguration();
                merged.putAll(conf);
                common(id).set_json_conf(Json.write(merged));
            }
            return self();
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return new HashMap<>(Components.conf(common(id)));
        }

        @Override
        public T addSharedMemory(SharedMemory request) {
            SharedMemory earlier = sharedMemory.putIfAbsent(request.get_name(), request);
            if (earlier != null && !earlier.equals(request)) {
                throw new IllegalArgumentException(
                        "Cannot have multiple different shared memory regions with the same name: "
                                + request.get_name());
            }
            sharedMemoryByComponent
                    .computeIfAbsent(id, component -> new HashSet<>())
                    .add(request.get_name());
            return self();
        }

        @SuppressWarnings("unchecked") // each subclass implements its own T
        private T self() {
            return (T) this;
        }
    }

    /** Records the settings of one spout. */
    protected class SpoutGetter extends ConfigGetter<SpoutDeclarer> implements SpoutDeclarer {
        public SpoutGetter(String id) {
            super(id);
        }
    }

    /** Records the settings and inputs of one bolt. */
    protected class BoltGetter extends ConfigGetter<BoltDeclarer> implements BoltDeclarer {
        public BoltGetter(String id) {
            super(id);
        }

        @Override
        public BoltDeclarer fieldsGrouping(String componentId, Fields fields) {
            return fieldsGrouping(componentId, Utils.DEFAULT_STREAM_ID, fields);
        }

        @Override
        public BoltDeclarer fieldsGrouping(String componentId, String streamId, Fields fields) {
            return grouping(componentId, streamId, Grouping.fields(fields.toList()));
        }

        @Override
        public BoltDeclarer globalGrouping(String componentId) {
            return globalGrouping(componentId, Utils.DEFAULT_STREAM_ID);
        }

        @Override
        public BoltDeclarer globalGrouping(String componentId, String streamId) {
            return grouping(componentId, streamId, Grouping.fields(new ArrayList<>()));
        }

        @Override
        public BoltDeclarer shuffleGrouping(String componentId) {
            return shuffleGrouping(componentId, Utils.DEFAULT_STREAM_ID);
        }

        @Override
        public BoltDeclarer shuffleGrouping(String componentId, String streamId) {
            return grouping(componentId, streamId, Grouping.shuffle(new NullStruct()));
        }

        @Override
        public BoltDeclarer localOrShuffleGrouping(String componentId) {
            return localOrShuffleGrouping(componentId, Utils.DEFAULT_STREAM_ID);
        }

        @Override
        public BoltDeclarer localOrShuffleGrouping(String componentId, String streamId) {
            return grouping(componentId, streamId, Grouping.local_or_shuffle(new NullStruct()));
        }

        @Override
        public BoltDeclarer noneGrouping(String componentId) {
            return noneGrouping(componentId, Utils.DEFAULT_STREAM_ID);
        }

        @Override
        public BoltDeclarer noneGrouping(String componentId, String streamId) {
            return grouping(componentId, streamId, Grouping.none(new NullStruct()));
        }

        @Override
        public BoltDeclarer allGrouping(String componentId) {
            return allGrouping(componentId, Utils.DEFAULT_STREAM_ID);
        }

        @Override
        public BoltDeclarer allGrouping(String componentId, String streamId) {
            return grouping(componentId, streamId, Grouping.all(new NullStruct()));
        }

        @Override
        public BoltDeclarer directGrouping(String componentId) {
            return directGrouping(componentId, Utils.DEFAULT_STREAM_ID);
        }

        @Override
        public BoltDeclarer directGrouping(String componentId, String streamId) {
            return grouping(componentId, streamId, Grouping.direct(new NullStruct()));
        }

        @Override
        public BoltDeclarer partialKeyGrouping(String componentId, Fields fields) {
            return partialKeyGrouping(componentId, Utils.DEFAULT_STREAM_ID, fields);
        }

        @Override
        public BoltDeclarer partialKeyGrouping(String componentId, String streamId, Fields fields) {
            return customGrouping(componentId, streamId, new PartialKeyGrouping(fields));
        }

        @Override
        public BoltDeclarer customGrouping(String componentId, CustomStreamGrouping grouping) {
            return customGrouping(componentId, Utils.DEFAULT_STREAM_ID, grouping);
        }

        @Override
        public BoltDeclarer customGrouping(String componentId, String streamId, CustomStreamGrouping grouping) {
            return grouping(
                    componentId,
                    streamId,
                    Grouping.custom_serialized(serialize("The grouping of bolt '" + id + "'", grouping)));
        }

        @Override
        public BoltDeclarer grouping(GlobalStreamId source, Grouping grouping) {
            return grouping(source.get_componentId(), source.get_streamId(), grouping);
        }

        private BoltDeclarer grouping(String componentId, String streamId, Grouping grouping) {
            common(id).put_to_inputs(new GlobalStreamId(componentId, streamId), grouping);
            return this;
        }
    }
}
