package io.gale.trident.plan;

import static java.util.Objects.requireNonNull;

import io.gale.trident.run.Circuit;
import io.gale.trident.run.MasterSpout;
import io.gale.trident.run.Messages;
import io.gale.trident.run.Route;
import io.gale.trident.run.SourceBolt;
import io.gale.trident.run.StageBolt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.drpc.DRPCSpout;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.ComponentConfigurationDeclarer;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.trident.operation.ITridentResource;
import org.apache.storm.utils.Utils;

/** Makes the spouts, bolts and subscriptions of a {@link Plan}, with Storm's ids. */
final class Assembler {
    private static final Grouping ALL = Grouping.all(new NullStruct());

    private final Plan plan;
    private final ITridentResource defaults;
    private final ITridentResource forMasters;
    private final TopologyBuilder builder = new TopologyBuilder();
    private final Map<Node, String> componentIds = new HashMap<>();

    /** For each stage's id, what it runs for each group. */
    private final Map<String, List<Circuit>> circuits = new HashMap<>();

    private final Map<String, Map<GlobalStreamId, Grouping>> subscriptions = new HashMap<>();
    private int masters;
    private int functions;

    Assembler(Plan plan, ITridentResource defaults, ITridentResource forMasters) {
        this.plan = plan;
        this.defaults = defaults;
        this.forMasters = forMasters;
    }

    StormTopology assemble() {
        List<List<Node>> stages = plan.stages(plan.nodes);
        int bolts = 0;
        for (List<Node> stage : stages) {
            String id = stage.get(0).role instanceof Node.Spout spout ? "spout-" + spout.stream() : "b-" + bolts++;
            String named = id + (stage.get(0).role instanceof Node.Spout ? "" : names(stage));
            stage.forEach(node -> componentIds.put(node, named));
        }
        Map<String, IRichBolt> sources = new HashMap<>();
        for (List<Node> group : plan.groups()) {
            List<Node> spouts = group.stream()
                    .filter(node -> node.role instanceof Node.Spout)
                    .toList();
            String origin = spouts.isEmpty() ? addRequests(group.get(0)) : addMaster(spouts, sources);
            for (List<Node> members : plan.stages(group)) {
                if (!spouts.contains(members.get(0))) {
                    addCircuit(members, origin, spouts);
                }
            }
        }
        for (List<Node> stage : stages) {
            String id = idOf(stage.get(0));
            IRichBolt bolt =
                    sources.containsKey(id) ? sources.get(id) : new StageBolt(requireNonNull(circuits.get(id)));
            BoltDeclarer declarer = builder.setBolt(id, bolt, plan.parallelism(stage.get(0)));
            subscriptionsOf(id).forEach(declarer::grouping);
            request(
                    declarer,
                    stage.stream().<ITridentResource>map(Node::resources).toList());
        }
        return builder.createTopology();
    }

    private String addRequests(Node node) {
        DRPCSpout spout = ((Node.Requests) node.role).spout();
        String id = "spout-" + spout.get_function() + functions++;
        request(builder.setSpout(id, spout), List.of(defaults));
        subscriptionsOf(idOf(node)).put(new GlobalStreamId(id, Utils.DEFAULT_STREAM_ID), ALL);
        return id;
    }

    private String addMaster(List<Node> nodes, Map<String, IRichBolt> sources) {
        String id = "$mastercoord-bg" + masters++;
        List<Node.Spout> spouts =
                nodes.stream().map(node -> (Node.Spout) node.role).toList();
        request(
                builder.setSpout(
                        id,
                        new MasterSpout(
                                spouts.stream().map(Node.Spout::stream).toList(),
                                spouts.stream().map(Node.Spout::source).toList())),
                List.of(forMasters));
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            Node.Spout spout = spouts.get(i);
            sources.put(idOf(node), new SourceBolt(spout.stream(), i, spout.source(), node.fields, routes(node)));
            Map<GlobalStreamId, Grouping> inputs = subscriptionsOf(idOf(node));
            inputs.put(new GlobalStreamId(id, Messages.BATCH), ALL);
            inputs.put(new GlobalStreamId(id, Messages.SUCCESS), ALL);
            if (spout.source().commits()) {
                inputs.put(new GlobalStreamId(id, Messages.COMMIT), ALL);
            }
        }
        return id;
    }

    /** The origin is the group's master, or its DRPC spout if it has no other spouts. */
    private void addCircuit(List<Node> members, String origin, List<Node> spouts) {
        String id = idOf(members.get(0));
        List<Circuit.Part> parts = new ArrayList<>();
        List<Circuit.Inlet> inlets = new ArrayList<>();
        for (Node node : members) {
            if (node.role instanceof Node.Requests) {
                inlets.add(
                        new Circuit.Inlet(origin, Utils.DEFAULT_STREAM_ID, new Circuit.Link(parts.size(), 0), false));
            }
            for (Edge edge : edgesInto(node)) {
                if (!Plan.isFused(edge.tap())) {
                    String source = idOf(edge.tap().node());
                    inlets.add(new Circuit.Inlet(
                            source,
                            edge.stream(),
                            new Circuit.Link(parts.size(), edge.input()),
                            plan.isLate(edge.tap().node())));
                    subscriptionsOf(id)
                            .put(
                                    new GlobalStreamId(source, edge.stream()),
                                    Plan.partitioning(edge.tap()).grouping());
                    subscriptionsOf(id)
                            .put(
                                    new GlobalStreamId(source, Messages.endOf(edge.stream())),
                                    Grouping.direct(new NullStruct()));
                }
            }
            List<Circuit.Link> links = edgesOutOf(node).stream()
                    .filter(edge -> Plan.isFused(edge.tap()))
                    .map(edge -> new Circuit.Link(members.indexOf(edge.reader()), edge.input()))
                    .toList();
            parts.add(new Circuit.Part(
                    Plan.operator(node).orElseThrow(),
                    Math.max(1, node.inputs.size()),
                    plan.awaitsCommit(node),
                    links,
                    routes(node)));
        }
        Circuit circuit = spouts.isEmpty()
                ? new Circuit(null, "", parts, inlets)
                : new Circuit(origin, ((Node.Spout) spouts.get(0).role).stream(), parts, inlets);
        circuits.computeIfAbsent(id, first -> new ArrayList<>()).add(circuit);
        if (circuit.awaitsCommit()) {
            subscriptionsOf(id).put(new GlobalStreamId(origin, Messages.COMMIT), ALL);
        }
    }

    private List<Route> routes(Node node) {
        return edgesOutOf(node).stream()
                .filter(edge -> !Plan.isFused(edge.tap()))
                .map(edge -> new Route(
                        edge.stream(),
                        node.fields,
                        idOf(edge.reader()),
                        Plan.partitioning(edge.tap()).aim()))
                .toList();
    }

    private List<Edge> edgesOutOf(Node node) {
        return plan.nodes.stream()
                .flatMap(reader -> edgesInto(reader).stream())
                .filter(edge -> edge.tap().node().equals(node))
                .toList();
    }

    private static List<Edge> edgesInto(Node reader) {
        return IntStream.range(0, reader.inputs.size())
                .mapToObj(input -> new Edge(reader, input))
                .toList();
    }

    /** A component asks for the sum of what its operations do. */
    private void request(ComponentConfigurationDeclarer<?> component, List<ITridentResource> operations) {
        Map<String, Double> sums = new HashMap<>();
        for (ITridentResource operation : operations) {
            Map<String, Number> amounts = new HashMap<>(defaults.getResources());
            amounts.putAll(operation.getResources());
            amounts.forEach((key, amount) -> sums.merge(key, amount.doubleValue(), Double::sum));
            operation.getSharedMemory().forEach(component::addSharedMemory);
        }
        component.addConfigurations(new HashMap<>(sums));
    }

    private static String names(List<Node> stage) {
        return stage.stream()
                .flatMap(node -> node.names.stream())
                .distinct()
                .map(name -> "-" + name)
                .collect(Collectors.joining());
    }

    private Map<GlobalStreamId, Grouping> subscriptionsOf(String id) {
        return subscriptions.computeIfAbsent(id, first -> new HashMap<>());
    }

    private String idOf(Node node) {
        return requireNonNull(componentIds.get(node));
    }

    /** One input of one node. */
    private record Edge(Node reader, int input) {
        Tap tap() {
            return reader.inputs.get(input);
        }

        String stream() {
            return "s" + reader.id + (input == 0 ? "" : "-" + input);
        }
    }
}
