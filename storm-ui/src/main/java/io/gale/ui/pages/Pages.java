package io.gale.ui.pages;

import io.gale.config.Settings;
import io.gale.generated.Control;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.graph.Graphs;
import io.gale.ui.http.Problem;
import io.gale.ui.http.Replies;
import io.gale.ui.insight.RebalanceNews;
import io.gale.ui.view.Address;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.thrift.TException;

/** The routes of the pages. A page is always rendered whole; live.js fetches it again, and applies what differs. */
public final class Pages {
    private final Graphs graphs = new Graphs();
    private final AtomicBoolean visited = new AtomicBoolean();
    private final NimbusGateway nimbus;
    private final Settings settings;

    private interface Loader {
        Page load(Control.Iface nimbus, Visit visit) throws TException;
    }

    public Pages(NimbusGateway nimbus, Map<String, Object> conf) {
        this.nimbus = nimbus;
        this.settings = new Settings(conf);
    }

    public void mount(RoutesConfig routes) {
        routes.get("/", page(ClusterPage::load));
        routes.get("/index.html", page(ClusterPage::load));
        routes.get("/configuration.html", page(ConfigurationPage::load));
        routes.get("/supervisor.html", page(SupervisorPage::load));
        routes.get("/topology.html", page(this::topology));
        routes.get("/component.html", page((leader, visit) -> ComponentPage.load(leader, visit, graphs)));
        routes.get("/log.html", page(LogPage::load));
        routes.get("/log.txt", request -> LogDownload.send(nimbus, Visit.of(request), request));
        // A dump pauses the worker for a moment, so no link or crawler may cause one.
        routes.post("/threads.html", page(ThreadsPage::load));
        routes.get(
                "/threads.html",
                request -> request.redirect(
                        new Address("log.html", Visit.of(request).here().query()).href()));
        routes.get("/rebalance.json", this::rebalanceNews);
        routes.get("/assets/{name}", Assets::serve);
    }

    private Page topology(Control.Iface leader, Visit visit) throws TException {
        TopologyHead head = TopologyHead.load(leader, visit, visit.required("id"));
        return switch (visit.here().get("tab").orElse("")) {
            case "workers" -> new WorkersTab(head, WorkerTables.ofTopology(head.workers(), visit));
            case "errors" -> ErrorsTab.load(leader, head);
            case "logs" -> LogsTab.load(leader, visit, head, nimbus);
            case "configuration" -> ConfigurationTab.load(leader, head);
            default -> OverviewTab.load(leader, visit, head, graphs);
        };
    }

    private void rebalanceNews(Context request) {
        String name = Visit.of(request).required("name");
        RebalanceNews news = RebalanceNews.of(nimbus.ask(leader -> leader.getRebalanceProgress(name)));
        Replies.json(request, Map.of("over", news.over(), "tone", news.tone().css(), "text", news.text()));
    }

    private Handler page(Loader loader) {
        return request -> {
            warmUpOnce();
            Visit visit = Visit.of(request);
            Page page;
            try {
                page = nimbus.ask(leader -> loader.load(leader, visit));
            } catch (Problem problem) {
                request.status(problem.status());
                page = TroublePage.of(problem, settings);
            }
            Templates.render(request, page, visit);
        };
    }

    /** A first visitor is about to open a graph. A UI that only programs call never pays for that. */
    @SuppressWarnings("FutureReturnValueIgnored") // If it fails, so does the first graph, and that is logged.
    private void warmUpOnce() {
        if (!visited.getAndSet(true)) {
            CompletableFuture.runAsync(Graphs::warmUp);
        }
    }
}
