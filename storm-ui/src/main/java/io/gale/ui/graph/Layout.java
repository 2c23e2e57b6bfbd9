package io.gale.ui.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Where a graph's parts go, left to right. It follows from the wiring alone, so nothing moves when figures change. */
public record Layout(int width, int height, Map<String, Box> nodes, Map<Wire, Route> routes) {
    private static final int NODE_WIDTH = 184;
    private static final int NODE_HEIGHT = 92;
    private static final int LABEL_LINE = 16;
    private static final int CORNER = 10;

    /** A rectangle, in pixels. */
    public record Box(int x, int y, int width, int height) {
        static Box of(ElkShape shape) {
            return new Box((int) shape.getX(), (int) shape.getY(), (int) shape.getWidth(), (int) shape.getHeight());
        }
    }

    /** An SVG path, and the room for its label. */
    public record Route(String path, Box label) {}

    /** Lays out components, which come in the order of flow, and the wires between them. */
    static synchronized Layout of(List<String> components, List<Wire> wires) {
        // Teaches ELK to copy the defaults of its options.
        LayoutMetaDataService.getInstance(Layout.class.getClassLoader());
        ElkNode graph = ElkGraphUtil.createGraph();
        configure(graph);
        Map<String, ElkNode> nodes = new LinkedHashMap<>();
        for (String component : components) {
            ElkNode node = ElkGraphUtil.createNode(graph);
            node.setDimensions(NODE_WIDTH, NODE_HEIGHT);
            nodes.put(component, node);
        }
        Map<Wire, ElkEdge> edges = new LinkedHashMap<>();
        for (Wire wire : wires) {
            ElkEdge edge = ElkGraphUtil.createSimpleEdge(
                    requireNonNull(nodes.get(wire.from())), requireNonNull(nodes.get(wire.to())));
            label(edge, wire);
            edges.put(wire, edge);
        }

        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());

        Map<String, Box> boxes = new LinkedHashMap<>();
        nodes.forEach((component, node) -> boxes.put(component, Box.of(node)));
        Map<Wire, Route> routes = new LinkedHashMap<>();
        edges.forEach((wire, edge) -> routes.put(
                wire,
                new Route(
                        rounded(new ArrayList<>(
                                ElkUtil.createVectorChain(edge.getSections().get(0)))),
                        Box.of(edge.getLabels().get(0)))));
        return new Layout((int) graph.getWidth(), (int) graph.getHeight(), boxes, routes);
    }

    /** Returns the lines of a wire's label that never change. Its rate goes with them. */
    public static List<String> captionOf(Wire wire) {
        if (wire.isSystem()) {
            return List.of(wire.stream());
        }
        return wire.stream().equals("default") ? List.of(wire.grouping()) : List.of(wire.stream(), wire.grouping());
    }

    private static void configure(ElkNode graph) {
        graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
        graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.MODEL_ORDER);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
        graph.setProperty(LayeredOptions.PADDING, new ElkPadding(14));
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 22.0);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 12.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 16.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 3.0);
    }

    private static void label(ElkEdge edge, Wire wire) {
        List<String> caption = captionOf(wire);
        int longest = caption.stream().mapToInt(String::length).max().orElse(0);
        ElkLabel label = ElkGraphUtil.createLabel(wire.stream(), edge);
        // The style sheet cuts what is wider than this guess.
        label.setDimensions(Math.max(52, Math.min(120, 6.4 * longest + 4)), LABEL_LINE * (caption.size() + 1.0));
    }

    private static String rounded(List<KVector> points) {
        StringBuilder path = new StringBuilder("M" + text(points.get(0)));
        for (int index = 1; index < points.size() - 1; index++) {
            KVector corner = points.get(index);
            path.append('L')
                    .append(text(near(corner, points.get(index - 1))))
                    .append('Q')
                    .append(text(corner))
                    .append(' ')
                    .append(text(near(corner, points.get(index + 1))));
        }
        return path + "L" + text(points.get(points.size() - 1));
    }

    private static KVector near(KVector corner, KVector neighbour) {
        KVector way = neighbour.clone().sub(corner);
        return way.scaleToLength(Math.min(CORNER, way.length() / 2)).add(corner);
    }

    private static String text(KVector point) {
        return Math.round(point.x) + " " + Math.round(point.y);
    }
}
