package io.gale.simulation;

import io.gale.scheduler.Demand;
import io.gale.scheduler.Node;
import io.gale.scheduler.Plan;
import io.gale.scheduler.Scheduling;
import io.gale.scheduler.SchedulingException;
import java.util.List;
import java.util.Map;

/** How a simulated Nimbus reaches {@link Scheduling#plan}, so that a run can measure it. */
public interface Planner {
    Map<String, Plan> plan(List<Node> nodes, List<Demand> demands) throws SchedulingException;
}
