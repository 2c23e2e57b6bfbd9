package org.apache.storm.drpc;

import static org.apache.storm.utils.Utils.DEFAULT_STREAM_ID;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.topology.BaseConfigurationDeclarer;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** One bolt of a linear function, with what was declared for it before its place in a topology is known. */
final class Stage extends BaseConfigurationDeclarer<LinearDRPCInputDeclarer> implements LinearDRPCInputDeclarer {
    final IRichBolt bolt;
    final int parallelism;

    private final List<BiConsumer<BoltDeclarer, String>> inputs = new ArrayList<>();
    private final List<SharedMemory> sharedMemory = new ArrayList<>();
    private final Map<String, Object> conf = new HashMap<>();

    Stage(IRichBolt bolt, int parallelism) {
        this.bolt = bolt;
        this.parallelism = parallelism;
    }

    boolean hasInputs() {
        return !inputs.isEmpty();
    }

    void declare(BoltDeclarer declarer, String previous) {
        inputs.forEach(input -> input.accept(declarer, previous));
        sharedMemory.forEach(declarer::addSharedMemory);
        declarer.addConfigurations(conf);
    }

    @Override
    public LinearDRPCInputDeclarer fieldsGrouping(Fields fields) {
        return fieldsGrouping(DEFAULT_STREAM_ID, fields);
    }

    @Override
    public LinearDRPCInputDeclarer fieldsGrouping(String streamId, Fields fields) {
        return input((declarer, previous) -> declarer.fieldsGrouping(previous, streamId, fields));
    }

    @Override
    public LinearDRPCInputDeclarer globalGrouping() {
        return globalGrouping(DEFAULT_STREAM_ID);
    }

    @Override
    public LinearDRPCInputDeclarer globalGrouping(String streamId) {
        return input((declarer, previous) -> declarer.globalGrouping(previous, streamId));
    }

    @Override
    public LinearDRPCInputDeclarer shuffleGrouping() {
        return shuffleGrouping(DEFAULT_STREAM_ID);
    }

    @Override
    public LinearDRPCInputDeclarer shuffleGrouping(String streamId) {
        return input((declarer, previous) -> declarer.shuffleGrouping(previous, streamId));
    }

    @Override
    public LinearDRPCInputDeclarer localOrShuffleGrouping() {
        return localOrShuffleGrouping(DEFAULT_STREAM_ID);
    }

    @Override
    public LinearDRPCInputDeclarer localOrShuffleGrouping(String streamId) {
        return input((declarer, previous) -> declarer.localOrShuffleGrouping(previous, streamId));
    }

    @Override
    public LinearDRPCInputDeclarer noneGrouping() {
        return noneGrouping(DEFAULT_STREAM_ID);
    }

    @Override
    public LinearDRPCInputDeclarer noneGrouping(String streamId) {
        return input((declarer, previous) -> declarer.noneGrouping(previous, streamId));
    }

    @Override
    public LinearDRPCInputDeclarer allGrouping() {
        return allGrouping(DEFAULT_STREAM_ID);
    }

    @Override
    public LinearDRPCInputDeclarer allGrouping(String streamId) {
        return input((declarer, previous) -> declarer.allGrouping(previous, streamId));
    }

    @Override
    public LinearDRPCInputDeclarer directGrouping() {
        return directGrouping(DEFAULT_STREAM_ID);
    }

    @Override
    public LinearDRPCInputDeclarer directGrouping(String streamId) {
        return input((declarer, previous) -> declarer.directGrouping(previous, streamId));
    }

    @Override
    public LinearDRPCInputDeclarer partialKeyGrouping(Fields fields) {
        return partialKeyGrouping(DEFAULT_STREAM_ID, fields);
    }

    @Override
    public LinearDRPCInputDeclarer partialKeyGrouping(String streamId, Fields fields) {
        return input((declarer, previous) -> declarer.partialKeyGrouping(previous, streamId, fields));
    }

    @Override
    public LinearDRPCInputDeclarer customGrouping(CustomStreamGrouping grouping) {
        return customGrouping(DEFAULT_STREAM_ID, grouping);
    }

    @Override
    public LinearDRPCInputDeclarer customGrouping(String streamId, CustomStreamGrouping grouping) {
        return input((declarer, previous) -> declarer.customGrouping(previous, streamId, grouping));
    }

    @Override
    public LinearDRPCInputDeclarer addConfigurations(@Nullable Map<String, Object> settings) {
        if (settings != null) {
            conf.putAll(settings);
        }
        return this;
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return conf;
    }

    @Override
    public LinearDRPCInputDeclarer addSharedMemory(SharedMemory request) {
        sharedMemory.add(request);
        return this;
    }

    private LinearDRPCInputDeclarer input(BiConsumer<BoltDeclarer, String> subscribe) {
        inputs.add(subscribe);
        return this;
    }
}
