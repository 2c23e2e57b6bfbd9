package io.gale.ui.graph;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.Figures;
import io.gale.generated.TopologyStatistics;
import io.gale.ui.insight.Condition;
import io.gale.ui.view.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A {@link Layout} with the present figures on it. */
public record Graph(int width, int height, List<Node> nodes, List<Edge> edges) {
    /** Beyond this, a graph that is shrunk to fit a screen cannot be read. */
    private static final int WIDEST_THAT_FITS = 1900;

    /** Up to this, there is no point in a choice between shrinking and scrolling. */
    private static final int WIDEST_SMALL = 1200;

    /** A component. */
    public record Node(Layout.Box box, ComponentFigures component, Condition condition) {
        public boolean isSpout() {
            return component.get_kind() == ComponentKind.SPOUT;
        }

        public Figures figures() {
            return component.get_figures();
        }

        /** Returns what a spout emits, or what a bolt executes. */
        public String rate() {
            if (component.get_num_silent() == component.get_num_executors()) {
                return "–";
            }
            return Units.rate((isSpout() ? figures().get_emitted() : figures().get_executed()).get_per_second());
        }

        public String latency() {
            double millis = (isSpout() ? figures().get_complete() : figures().get_execute()).get_mean_ms();
            return millis > 0 ? Units.millis(millis) : "";
        }

        /** A spout that sleeps looks busy, so what counts there is how much it is held back. */
        public boolean showsHeldBack() {
            return isSpout() || condition == Condition.HELD_BACK;
        }

        public double load() {
            return showsHeldBack() ? figures().get_held_back() : figures().get_capacity();
        }
    }

    /** A wire, and the tuples that its receiver takes from it each second. */
    public record Edge(Wire wire, Layout.Route route, double perSecond) {
        /** Returns a stroke that grows with each power of ten. */
        public double thickness() {
            return Math.min(4, 1 + Math.round(Math.log10(1 + perSecond)) / 2.0);
        }
    }

    static Graph of(Layout layout, TopologyStatistics now) {
        Map<String, ComponentFigures> byId =
                now.get_components().stream().collect(toMap(ComponentFigures::get_id, component -> component));
        List<Node> nodes = new ArrayList<>();
        layout.nodes().forEach((id, box) -> {
            ComponentFigures component = requireNonNull(byId.get(id));
            nodes.add(new Node(box, component, Condition.of(component, now.get_bottleneck())));
        });
        List<Edge> edges = new ArrayList<>();
        layout.routes().forEach((wire, route) -> {
            double perSecond = wire.figuresIn(requireNonNull(byId.get(wire.to())))
                    .map(input -> input.get_executed().get_per_second())
                    .orElse(0.0);
            edges.add(new Edge(wire, route, perSecond));
        });
        return new Graph(layout.width(), layout.height(), nodes, edges);
    }

    public boolean isSmall() {
        return width <= WIDEST_SMALL;
    }

    public boolean fitsAScreen() {
        return width <= WIDEST_THAT_FITS;
    }
}
