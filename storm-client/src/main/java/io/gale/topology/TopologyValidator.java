package io.gale.topology;

import io.gale.blob.BlobUse;
import io.gale.config.ConfigRules;
import io.gale.config.Settings;
import io.gale.format.NewerFormatException;
import io.gale.format.TopologyFormat;
import io.gale.window.ShapeSettings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.spout.CheckpointSpout;

/** Refuses a topology that could not run as it was meant to, with a message that says what to change. */
public final class TopologyValidator {
    private static final String STORMS_STREAM_BOLT = "org.apache.storm.streams.ProcessorBolt";
    private static final String RESERVED_PREFIX = "__";
    private static final String WORKER_LIMIT = "nimbus.slots.perTopology";
    private static final String EXECUTOR_LIMIT = "nimbus.executors.perTopology";

    /** The operator's limits. Nimbus takes them from its own settings, whatever a submit or a rebalance says. */
    public static final List<String> CLUSTER_LIMITS = List.of(WORKER_LIMIT, EXECUTOR_LIMIT);

    private TopologyValidator() {}

    /** Checks everything. The settings are the topology's, laid over those of Nimbus. */
    public static void validate(String name, Map<String, ?> conf, StormTopology topology)
            throws InvalidTopologyException {
        Optional<String> nameProblem = TopologyNames.problem(name);
        if (nameProblem.isPresent()) {
            throw new InvalidTopologyException(nameProblem.get());
        }
        validateStructure(topology);
        try {
            TopologyFormat.requireReadable(name, conf);
            ConfigRules.check(conf);
            SystemBolts.consumers(conf).values().forEach(ConsumerOptions::new);
            BlobUse.listedIn(conf);
            checkSize(conf, topology);
            checkMemory(new Settings(conf), topology);
            checkWindows(conf, topology);
        } catch (IllegalArgumentException | NewerFormatException e) {
            throw new InvalidTopologyException(e.getMessage());
        }
    }

    /** Checks what no cluster's settings could change, so that a client need not upload its jar to learn of it. */
    public static void validateStructure(StormTopology topology) throws InvalidTopologyException {
        checkVersion(topology);
        checkStreamsApi(topology);
        requireSpout(topology);
        if (topology.get_state_spouts_size() > 0) {
            throw invalid("State spouts cannot be run. Use a plain spout.");
        }
        for (String id : topology.get_spouts().keySet()) {
            if (topology.get_bolts().containsKey(id)) {
                throw invalid("\"" + id + "\" is the id of both a spout and a bolt. Rename one of them.");
            }
        }
        Map<String, ComponentCommon> components = Components.of(topology);
        for (Map.Entry<String, ComponentCommon> entry : components.entrySet()) {
            String id = entry.getKey();
            ComponentCommon component = entry.getValue();
            checkComponent(id, component);
            if (topology.get_spouts().containsKey(id) && component.get_inputs_size() > 0) {
                throw invalid("The spout \"" + id + "\" has inputs, which only a bolt can have");
            }
            for (Map.Entry<GlobalStreamId, Grouping> input :
                    component.get_inputs().entrySet()) {
                checkInput(id, input.getKey(), input.getValue(), components);
            }
        }
    }

    /** Checks that something feeds the topology. */
    public static void requireSpout(StormTopology topology) throws InvalidTopologyException {
        if (topology.get_spouts_size() == 0) {
            throw invalid("The topology has no spout. Add one with setSpout.");
        }
    }

    private static void checkVersion(StormTopology topology) throws InvalidTopologyException {
        String version = topology.get_storm_version();
        if (version != null && version.matches("\\d+\\..*") && !version.startsWith("2.")) {
            throw invalid("The topology was built by Storm " + version + ". Build it against Storm 2.");
        }
    }

    private static void checkComponent(String id, ComponentCommon component) throws InvalidTopologyException {
        if (id.startsWith(RESERVED_PREFIX)) {
            throw invalid("The component id \"" + id + "\" starts with __, which is kept for system components");
        }
        for (String stream : component.get_streams().keySet()) {
            if (stream.startsWith(RESERVED_PREFIX)) {
                throw invalid("The stream \"" + stream + "\" of \"" + id
                        + "\" starts with __, which is kept for system streams");
            }
        }
        if (TaskLayout.hint(component) < 1) {
            throw invalid("The parallelism hint of \"" + id + "\" must be 1 or more");
        }
        try {
            ConfigRules.checkComponent(Components.conf(component));
        } catch (IllegalArgumentException e) {
            throw invalid("In the settings of \"" + id + "\": " + e.getMessage());
        }
    }

    private static void checkInput(
            String bolt, GlobalStreamId input, Grouping grouping, Map<String, ComponentCommon> components)
            throws InvalidTopologyException {
        String sourceId = input.get_componentId();
        String streamId = input.get_streamId();
        if (sourceId.equals(Constants.SYSTEM_COMPONENT_ID) && streamId.equals(Constants.SYSTEM_TICK_STREAM_ID)) {
            return; // Ticks need no subscription, but Storm allows one.
        }
        ComponentCommon source = components.get(sourceId);
        if (source == null) {
            throw invalid("The bolt \"" + bolt + "\" subscribes to \"" + sourceId
                    + "\", which is not a component. The components are " + components.keySet());
        }
        StreamInfo stream = source.get_streams().get(streamId);
        if (stream == null) {
            throw invalid("The bolt \"" + bolt + "\" subscribes to the stream \"" + streamId + "\" of \"" + sourceId
                    + "\", which declares only "
                    + new TreeSet<>(source.get_streams().keySet()));
        }
        if (!grouping.isSet()) {
            throw invalid("The bolt \"" + bolt + "\" subscribes to \"" + sourceId + "\" with no known grouping");
        }
        for (String field : grouping.is_set_fields() ? grouping.get_fields() : List.<String>of()) {
            if (!stream.get_output_fields().contains(field)) {
                throw invalid("The bolt \"" + bolt + "\" groups by the field \"" + field + "\", but the stream \""
                        + streamId + "\" of \"" + sourceId + "\" has only " + stream.get_output_fields());
            }
        }
    }

    private static void checkSize(Map<String, ?> conf, StormTopology topology) throws InvalidTopologyException {
        Settings settings = new Settings(conf);
        // First, since there is an acker for each worker unless the settings say otherwise.
        checkLimit(settings, WORKER_LIMIT, "workers", settings.integer(Config.TOPOLOGY_WORKERS));
        Map<String, Integer> executors = TaskLayout.executorCounts(topology, conf);
        Set<String> components = Components.of(topology).keySet();
        for (String id : components) {
            if (!executors.containsKey(id)) {
                throw invalid("\"" + id + "\" has no tasks. Set " + Config.TOPOLOGY_TASKS
                        + " to 1 or more, or leave the component out.");
            }
        }
        int executorCount = executors.values().stream().mapToInt(count -> count).sum();
        checkLimit(settings, EXECUTOR_LIMIT, "executors", executorCount);
    }

    private static void checkLimit(Settings settings, String key, String what, int wanted)
            throws InvalidTopologyException {
        int limit = settings.integer(key, Integer.MAX_VALUE);
        if (wanted > limit) {
            throw invalid("The topology asks for " + wanted + " " + what + ", but " + key + " allows " + limit);
        }
        if (wanted > TaskLayout.MAX_TASKS) {
            throw invalid("The topology asks for " + wanted + " " + what + ", but the limit is " + TaskLayout.MAX_TASKS
                    + ". Ask for fewer.");
        }
    }

    private static void checkMemory(Settings settings, StormTopology topology) throws InvalidTopologyException {
        String request = Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB;
        double limit = settings.decimal(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB);
        for (Map.Entry<String, ComponentCommon> component :
                Components.of(topology).entrySet()) {
            double heap =
                    new Settings(Components.conf(component.getValue())).decimal(request, settings.decimal(request));
            if (heap > limit) {
                throw invalid("\"" + component.getKey() + "\" needs " + heap + " MB of heap, but "
                        + Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB + " is " + limit + ". Raise it.");
            }
        }
    }

    /** Persistent windows have no such limits, and only its task can tell whether a stateful bolt has those. */
    private static void checkWindows(Map<String, ?> conf, StormTopology topology) throws InvalidTopologyException {
        if (topology.get_spouts().containsKey(CheckpointSpout.CHECKPOINT_COMPONENT_ID)) {
            return;
        }
        for (Map.Entry<String, Bolt> bolt : topology.get_bolts().entrySet()) {
            Map<String, Object> own = Components.conf(bolt.getValue().get_common());
            try {
                if (ShapeSettings.read(new Settings(own)).isPresent()) {
                    Settings settings = new Settings(ConfigRules.componentOverlay(conf, own));
                    ShapeSettings.checkRoom(ShapeSettings.read(settings).orElseThrow(), settings);
                }
            } catch (IllegalArgumentException e) {
                throw invalid("The window of \"" + bolt.getKey() + "\" cannot fill. " + e.getMessage());
            }
        }
    }

    /** A serialized object holds the names of its classes as text, so they can be found without deserializing it. */
    private static void checkStreamsApi(StormTopology topology) throws InvalidTopologyException {
        for (Bolt bolt : topology.get_bolts().values()) {
            ComponentObject object = bolt.get_bolt_object();
            if (object.is_set_serialized_java()
                    && new String(object.get_serialized_java(), StandardCharsets.ISO_8859_1)
                            .contains(STORMS_STREAM_BOLT)) {
                throw invalid(
                        "The topology was built by the Streams API of Storm's own client, whose bolts Gale cannot run."
                                + " Submit the same jar with Gale's storm jar.");
            }
        }
    }

    private static InvalidTopologyException invalid(String message) {
        return new InvalidTopologyException(message);
    }
}
