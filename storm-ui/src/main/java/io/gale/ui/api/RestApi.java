package io.gale.ui.api;

import io.gale.generated.Control;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Problem;
import io.gale.ui.http.Replies;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import org.apache.storm.thrift.TException;

/** The routes under {@code /api/v1}. docs/rest-api.md describes each. */
public final class RestApi {
    private static final String ROOT = "/api/v1";
    private static final String TOPOLOGY = "/topology/{id}";
    private static final String COMPONENT = TOPOLOGY + "/component/{component}";

    private final JavalinConfig config;
    private final NimbusGateway gateway;

    /** Returns the reply, as maps, lists and scalars. */
    private interface Route {
        Object answer(Control.Iface nimbus, Context request) throws TException;
    }

    private RestApi(JavalinConfig config, NimbusGateway gateway) {
        this.config = config;
        this.gateway = gateway;
    }

    public static void mount(JavalinConfig config, NimbusGateway gateway) {
        RestApi api = new RestApi(config, gateway);
        api.mountCluster();
        api.mountTopologies();
        api.mountActions();
        api.mountAbsent();
    }

    private void mountCluster() {
        get("/cluster/configuration", (nimbus, request) -> ClusterRoutes.configuration(nimbus));
        get("/cluster/summary", (nimbus, request) -> ClusterRoutes.summary(nimbus));
        get("/nimbus/summary", (nimbus, request) -> ClusterRoutes.nimbuses(nimbus));
        get("/supervisor/summary", (nimbus, request) -> ClusterRoutes.supervisors(nimbus));
        get("/supervisor", ClusterRoutes::supervisor);
        get("/owner-resources", (nimbus, request) -> OwnerRoutes.all(nimbus));
        get("/owner-resources/{owner}", OwnerRoutes::one);
    }

    private void mountTopologies() {
        get("/history/summary", (nimbus, request) -> TopologyRoutes.history(nimbus));
        get("/topology/summary", (nimbus, request) -> TopologyRoutes.summaries(nimbus));
        get("/topology-workers/{id}", TopologyRoutes::workers);
        get(TOPOLOGY, TopologyRoutes::topology);
        get(COMPONENT, ComponentRoute::answer);
        get(TOPOLOGY + "/metrics", StreamMetricsRoute::answer);
        get(TOPOLOGY + "/visualization", VisualizationRoute::answer);
        get(TOPOLOGY + "/logconfig", LogConfigRoutes::read);
    }

    private void mountActions() {
        post(TOPOLOGY + "/activate", ActionRoutes::activate);
        post(TOPOLOGY + "/deactivate", ActionRoutes::deactivate);
        post(TOPOLOGY + "/kill", ActionRoutes::kill);
        post(TOPOLOGY + "/kill/{wait}", ActionRoutes::kill);
        post(TOPOLOGY + "/rebalance", ActionRoutes::rebalance);
        post(TOPOLOGY + "/rebalance/{wait}", ActionRoutes::rebalance);
        post(TOPOLOGY + "/logconfig", LogConfigRoutes::change);
        post(TOPOLOGY + "/debug/{action}/{percent}", ActionRoutes::logEvents);
        post(COMPONENT + "/debug/{action}/{percent}", ActionRoutes::logEvents);
    }

    private void mountAbsent() {
        absent(TOPOLOGY + "/lag", "Gale does not ask Kafka for lag. Use kafka-consumer-groups with the spout's group.");
        absent(TOPOLOGY + "/profiling/*", "Gale starts no profiler. The UI has thread dumps; use jcmd for the rest.");
    }

    private void get(String path, Route route) {
        config.routes.get(ROOT + path, handler(route));
    }

    private void post(String path, Route route) {
        config.routes.post(ROOT + path, handler(route));
    }

    private void absent(String path, String wayRound) {
        config.routes.get(ROOT + path, request -> {
            throw new Problem(HttpStatus.NOT_IMPLEMENTED, wayRound);
        });
    }

    private Handler handler(Route route) {
        return request -> Replies.json(request, gateway.ask(nimbus -> route.answer(nimbus, request)));
    }
}
