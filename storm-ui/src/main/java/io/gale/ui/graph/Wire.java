package io.gale.ui.graph;

import io.gale.generated.ComponentFigures;
import io.gale.generated.InputStatistics;
import io.gale.topology.Components;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;

/**
 * One component's subscription to a stream of another.
 *
 * @param grouping in words, such as "fields: user"
 */
public record Wire(String from, String stream, String to, String grouping) {
    private static final Comparator<Wire> ORDER =
            Comparator.comparing(Wire::from).thenComparing(Wire::to).thenComparing(Wire::stream);

    /** Returns the subscriptions that a topology declares. */
    public static List<Wire> declaredIn(StormTopology topology) {
        List<Wire> wires = new ArrayList<>();
        Components.of(topology)
                .forEach((id, component) -> component
                        .get_inputs()
                        .forEach((input, grouping) -> wires.add(
                                new Wire(input.get_componentId(), input.get_streamId(), id, describe(grouping)))));
        wires.sort(ORDER);
        return List.copyOf(wires);
    }

    /** Adds the system's own streams, which nobody declares, and which show only in what components count. */
    public static List<Wire> withSystem(List<Wire> declared, List<ComponentFigures> components) {
        List<Wire> wires = new ArrayList<>(declared);
        for (ComponentFigures component : components) {
            for (InputStatistics input : component.get_figures().get_inputs()) {
                if (input.is_system() && declared.stream().noneMatch(wire -> wire.feeds(component, input))) {
                    wires.add(new Wire(input.get_component(), input.get_stream(), component.get_id(), "system"));
                }
            }
        }
        return wires;
    }

    public boolean isSystem() {
        return Stream.of(from, stream, to).anyMatch(Utils::isSystemId);
    }

    /** Returns what its receiver has counted of it. */
    public Optional<InputStatistics> figuresIn(ComponentFigures receiver) {
        return receiver.get_figures().get_inputs().stream()
                .filter(input -> feeds(receiver, input))
                .findAny();
    }

    public String key() {
        return from + "\0" + stream + "\0" + to;
    }

    private boolean feeds(ComponentFigures receiver, InputStatistics input) {
        return to.equals(receiver.get_id()) && from.equals(input.get_component()) && stream.equals(input.get_stream());
    }

    private static String describe(Grouping grouping) {
        return switch (grouping.getSetField()) {
            case FIELDS ->
                grouping.get_fields().isEmpty() ? "global" : "fields: " + String.join(", ", grouping.get_fields());
            case SHUFFLE -> "shuffle";
            case ALL -> "all";
            case NONE -> "none";
            case DIRECT -> "direct";
            case LOCAL_OR_SHUFFLE -> "local or shuffle";
            case CUSTOM_OBJECT, CUSTOM_SERIALIZED -> "custom";
        };
    }
}
