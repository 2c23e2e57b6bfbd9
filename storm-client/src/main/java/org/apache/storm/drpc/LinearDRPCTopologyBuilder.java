package org.apache.storm.drpc;

import static org.apache.storm.Constants.COORDINATED_STREAM_ID;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.ILocalDRPC;
import org.apache.storm.coordination.BatchBoltExecutor;
import org.apache.storm.coordination.CoordinatedBolt;
import org.apache.storm.coordination.CoordinatedBolt.FinishedCallback;
import org.apache.storm.coordination.CoordinatedBolt.IdStreamSpec;
import org.apache.storm.coordination.CoordinatedBolt.SourceArgs;
import org.apache.storm.coordination.IBatchBolt;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.topology.BasicBoltExecutor;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.IBasicBolt;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * Builds a function from a chain of bolts. The first gets ({@code request}, {@code args}), every bolt passes the
 * request's id on as field 0, and the last emits (id, result).
 *
 * <p>The components are {@code spout}, {@code prepare-request}, the bolts as {@code bolt0}, {@code bolt1} and so on,
 * and under the next two numbers a {@link JoinResult} and a {@link ReturnResults}.
 */
public class LinearDRPCTopologyBuilder {
    private static final String SPOUT = "spout";
    private static final String PREPARE = "prepare-request";
    private static final Fields REQUEST = new Fields("request");

    private final String function;
    private final List<Stage> stages = new ArrayList<>();

    /** Takes the name by which the function is called. */
    public LinearDRPCTopologyBuilder(String function) {
        this.function = function;
    }

    /** Adds a bolt of which each task makes a fresh copy for each request. */
    @SuppressWarnings("rawtypes") // Storm's signature
    public LinearDRPCInputDeclarer addBolt(IBatchBolt bolt, @Nullable Number parallelism) {
        return addBolt(new BatchBoltExecutor(bolt), parallelism);
    }

    /** Adds a batch bolt with one task. */
    @SuppressWarnings("rawtypes") // Storm's signature
    public LinearDRPCInputDeclarer addBolt(IBatchBolt bolt) {
        return addBolt(bolt, 1);
    }

    /** Adds a bolt that acks for itself. It must emit for an input before it acks it. */
    public LinearDRPCInputDeclarer addBolt(IRichBolt bolt, @Nullable Number parallelism) {
        Stage stage = new Stage(bolt, parallelism == null ? 1 : parallelism.intValue());
        stages.add(stage);
        return stage;
    }

    /** Adds a rich bolt with one task. */
    public LinearDRPCInputDeclarer addBolt(IRichBolt bolt) {
        return addBolt(bolt, 1);
    }

    /** Adds a basic bolt. */
    public LinearDRPCInputDeclarer addBolt(IBasicBolt bolt, @Nullable Number parallelism) {
        return addBolt(new BasicBoltExecutor(bolt), parallelism);
    }

    /** Adds a basic bolt with one task. */
    public LinearDRPCInputDeclarer addBolt(IBasicBolt bolt) {
        return addBolt(bolt, 1);
    }

    /** Returns a topology that serves the function for a server in this JVM. */
    public StormTopology createLocalTopology(ILocalDRPC drpc) {
        return createTopology(new DRPCSpout(function, drpc));
    }

    /** Returns a topology that serves the function for the servers in {@code drpc.servers}. */
    public StormTopology createRemoteTopology() {
        return createTopology(new DRPCSpout(function));
    }

    private StormTopology createTopology(DRPCSpout spout) {
        Map.Entry<String, StreamInfo> results = resultStream();
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(SPOUT, spout);
        builder.setBolt(PREPARE, new PrepareRequest()).noneGrouping(SPOUT);
        int count = stages.size();
        for (int index = 0; index < count; index++) {
            addStage(builder, index);
        }
        String last = boltId(count - 1);
        Fields id = new Fields(results.getValue().get_output_fields().get(0));
        builder.setBolt(boltId(count), new JoinResult(PREPARE))
                .fieldsGrouping(last, results.getKey(), id)
                .directGrouping(last, COORDINATED_STREAM_ID)
                .fieldsGrouping(PREPARE, PrepareRequest.RETURN_STREAM, REQUEST);
        builder.setBolt(boltId(count + 1), new ReturnResults()).noneGrouping(boltId(count));
        return builder.createTopology();
    }

    private void addStage(TopologyBuilder builder, int index) {
        Stage stage = stages.get(index);
        String previous = index == 0 ? PREPARE : boltId(index - 1);
        Map<String, SourceArgs> sources = new HashMap<>();
        if (index > 0) {
            sources.put(previous, index == 1 ? SourceArgs.single() : SourceArgs.all());
        }
        boolean pickedById = index == stages.size() - 1 && stage.bolt instanceof FinishedCallback;
        IdStreamSpec ids = pickedById ? IdStreamSpec.makeDetectSpec(PREPARE, PrepareRequest.ID_STREAM) : null;

        BoltDeclarer declarer =
                builder.setBolt(boltId(index), new CoordinatedBolt(stage.bolt, sources, ids), stage.parallelism);
        stage.declare(declarer, previous);
        if (index > 0) {
            declarer.directGrouping(previous, COORDINATED_STREAM_ID);
        } else if (!stage.hasInputs()) {
            declarer.noneGrouping(PREPARE, PrepareRequest.ARGS_STREAM);
        }
        if (pickedById) {
            declarer.fieldsGrouping(PREPARE, PrepareRequest.ID_STREAM, REQUEST);
        }
    }

    private Map.Entry<String, StreamInfo> resultStream() {
        if (stages.isEmpty()) {
            throw new IllegalStateException("The function '" + function + "' has no bolt. Call addBolt first.");
        }
        OutputFieldsGetter outputs = new OutputFieldsGetter();
        stages.get(stages.size() - 1).bolt.declareOutputFields(outputs);
        List<Map.Entry<String, StreamInfo>> streams =
                List.copyOf(outputs.getFieldsDeclaration().entrySet());
        if (streams.size() != 1 || streams.get(0).getValue().get_output_fields_size() != 2) {
            throw new IllegalStateException("The last bolt of the function '" + function
                    + "' must declare exactly one stream, of two fields: the request's id and the result.");
        }
        return streams.get(0);
    }

    private static String boltId(int index) {
        return "bolt" + index;
    }
}
