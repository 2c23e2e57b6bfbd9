package io.gale.ui.graph;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.gale.generated.ComponentFigures;
import io.gale.generated.Control;
import io.gale.generated.TopologyStatistics;
import io.gale.ui.cluster.Statistics;
import java.util.List;
import java.util.Set;
import org.apache.storm.thrift.TException;

/** Draws topologies, and remembers what is dear and never changes: their wiring and their layouts. Thread-safe. */
public final class Graphs {
    private static final int REMEMBERED = 200;

    private final Cache<String, List<Wire>> wiring =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();
    private final LoadingCache<Shape, Layout> layouts = CacheBuilder.newBuilder()
            .maximumSize(REMEMBERED)
            .build(CacheLoader.from(shape -> Layout.of(shape.components, shape.wires)));

    private record Shape(List<String> components, List<Wire> wires) {}

    /** Loads the layout engine, which takes longer than any layout. */
    public static void warmUp() {
        Layout.of(List.of("a", "b"), List.of(new Wire("a", "default", "b", "all")));
    }

    /** Returns the wires into a topology's components. */
    public List<Wire> wires(Control.Iface nimbus, TopologyStatistics topology, boolean withSystem) throws TException {
        List<Wire> declared = wiring.getIfPresent(topology.get_id());
        if (declared == null) {
            // The definition holds every serialized bolt, and may be megabytes.
            declared = Wire.declaredIn(nimbus.getUserTopology(topology.get_id()));
            wiring.put(topology.get_id(), declared);
        }
        return withSystem
                ? Wire.withSystem(declared, topology.get_components())
                : declared.stream().filter(wire -> !wire.isSystem()).toList();
    }

    /** Returns the graph of a topology's last ten seconds. */
    public Graph draw(Control.Iface nimbus, TopologyStatistics now, boolean withSystem) throws TException {
        List<String> components = Statistics.components(now, withSystem).stream()
                .map(ComponentFigures::get_id)
                .toList();
        Set<String> drawn = Set.copyOf(components);
        List<Wire> wires = wires(nimbus, now, withSystem).stream()
                .filter(wire -> drawn.contains(wire.from()) && drawn.contains(wire.to()))
                .toList();
        return Graph.of(layouts.getUnchecked(new Shape(components, wires)), now);
    }
}
