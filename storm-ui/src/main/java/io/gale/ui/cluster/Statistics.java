package io.gale.ui.cluster;

import io.gale.generated.ComponentFigures;
import io.gale.generated.ComponentKind;
import io.gale.generated.TopologyStatistics;
import io.gale.generated.WorkerState;
import io.gale.ui.http.Problem;
import java.util.List;
import org.apache.storm.utils.Utils;

/** What pages and the API both look up in Nimbus's figures. */
public final class Statistics {
    private Statistics() {}

    /** Returns the components, with or without the system's own. */
    public static List<ComponentFigures> components(TopologyStatistics topology, boolean withSystem) {
        return topology.get_components().stream()
                .filter(component -> withSystem || !Utils.isSystemId(component.get_id()))
                .toList();
    }

    /** Returns a component, or throws a 404. */
    public static ComponentFigures component(TopologyStatistics topology, String id) {
        return topology.get_components().stream()
                .filter(component -> component.get_id().equals(id))
                .findAny()
                .orElseThrow(() -> Problem.notFound(topology.get_name() + " has no component '" + id + "'."));
    }

    public static boolean isSpout(ComponentFigures component) {
        return component.get_kind() == ComponentKind.SPOUT;
    }

    public static int executorsOf(WorkerState worker) {
        return worker.get_executors().values().stream().mapToInt(count -> count).sum();
    }
}
