package io.gale.ui.api;

import io.gale.generated.Control;
import io.gale.text.Json;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.storm.Config;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;

/** The commands. Each answers once Nimbus has stored it, which is before the workers have done it. */
final class ActionRoutes {
    private ActionRoutes() {}

    static Row activate(Control.Iface nimbus, Context request) throws TException {
        nimbus.activate(livingName(nimbus, request));
        return done("activate", request);
    }

    static Row deactivate(Control.Iface nimbus, Context request) throws TException {
        nimbus.deactivate(livingName(nimbus, request));
        return done("deactivate", request);
    }

    static Row kill(Control.Iface nimbus, Context request) throws TException {
        KillOptions options = new KillOptions();
        waitSeconds(request).ifPresent(options::set_wait_secs);
        nimbus.killTopologyWithOpts(
                nimbus.getTopologySummary(request.pathParam("id")).get_name(), options);
        return done("kill", request);
    }

    /** Of the settings it changes only max spout pending. Others hold JVM flags, and so would let a caller run code. */
    static Row rebalance(Control.Iface nimbus, Context request) throws TException {
        Body asked = Body.of(request)
                .only("rebalanceOptions", "callback")
                .object("rebalanceOptions")
                .only("numWorkers", "executors", "maxSpoutPending");
        RebalanceOptions options = new RebalanceOptions();
        waitSeconds(request).ifPresent(options::set_wait_secs);
        asked.count("numWorkers", 1).ifPresent(options::set_num_workers);
        Body executors = asked.object("executors");
        for (String component : executors.keys()) {
            executors.count(component, 1).ifPresent(count -> options.put_to_num_executors(component, count));
        }
        asked.count("maxSpoutPending", 1)
                .ifPresent(limit -> options.set_topology_conf_overrides(
                        Json.write(Map.of(Config.TOPOLOGY_MAX_SPOUT_PENDING, limit))));
        nimbus.rebalance(livingName(nimbus, request), options);
        return done("rebalance", request);
    }

    /** Starts or stops the sampling of tuples to the event loggers, for the topology or for one component. */
    static Row logEvents(Control.Iface nimbus, Context request) throws TException {
        String action = request.pathParam("action");
        String percent = request.pathParam("percent");
        if (!action.matches("enable|disable") || !percent.matches("\\d+(\\.\\d+)?")) {
            throw Problem.badRequest("debug takes enable or disable, then a percentage, as in debug/enable/10.");
        }
        String component = request.pathParamMap().getOrDefault("component", "");
        nimbus.debug(livingName(nimbus, request), component, action.equals("enable"), Double.parseDouble(percent));
        return done("debug/" + action, request);
    }

    private static OptionalInt waitSeconds(Context request) {
        return Body.count("The wait in seconds", request.pathParamMap().get("wait"), 0);
    }

    private static String livingName(Control.Iface nimbus, Context request) throws TException {
        TopologySummary topology = nimbus.getTopologySummary(request.pathParam("id"));
        if (topology.get_status().equals("KILLED")) {
            throw new Problem(HttpStatus.CONFLICT, topology.get_name() + " has been killed. Submit it again.");
        }
        return topology.get_name();
    }

    private static Row done(String operation, Context request) {
        return new Row()
                .with("topologyOperation", operation)
                .with("topologyId", request.pathParam("id"))
                .with("status", "success");
    }
}
