package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.generated.WorkerId;
import io.gale.generated.WorkerState;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Problem;
import io.gale.ui.view.Units;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.thrift.TException;

/**
 * The way to a topology's logs, a search through those of all its workers, and its log levels.
 *
 * @param text what was searched for, or empty
 * @param results one for each worker, if there was a search
 */
public record LogsTab(TopologyHead head, Map<String, LogLevel> levels, String text, List<LogResults> results)
        implements Page {

    private static final int SEARCHES_AT_ONCE = 16;

    static LogsTab load(Control.Iface nimbus, Visit visit, TopologyHead head, NimbusGateway gateway) throws TException {
        Map<String, LogLevel> levels = new TreeMap<>(
                Objects.requireNonNullElse(nimbus.getLogConfig(head.id()).get_named_logger_level(), Map.of()));
        String text = visit.here().get("q").orElse("");
        List<WorkerId> workers =
                head.workers().stream().map(WorkerState::get_id).toList();
        return new LogsTab(head, levels, text, text.isEmpty() ? List.of() : search(gateway, workers, text));
    }

    /** Returns when a level is dropped again. */
    public static String expiryOf(LogLevel level, Visit visit) {
        return level.is_set_reset_log_level_timeout_epoch()
                ? "for " + Units.duration((level.get_reset_log_level_timeout_epoch() - visit.nowMillis()) / 1000)
                        + " more"
                : "until it is reset";
    }

    @Override
    public String template() {
        return "topology/logs";
    }

    private static List<LogResults> search(NimbusGateway gateway, List<WorkerId> workers, String text) {
        ExecutorService searchers = Executors.newFixedThreadPool(SEARCHES_AT_ONCE);
        try {
            List<CompletableFuture<LogResults>> searches = workers.stream()
                    .map(worker -> CompletableFuture.supplyAsync(
                            () -> gateway.ask(nimbus -> LogResults.search(nimbus, worker, LogPage.CURRENT, text, -1)),
                            searchers))
                    .toList();
            return searches.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Problem problem ? problem : e;
        } finally {
            searchers.shutdownNow();
        }
    }
}
