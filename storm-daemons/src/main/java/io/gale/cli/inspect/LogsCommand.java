package io.gale.cli.inspect;

import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.generated.Control;
import io.gale.generated.UnavailableException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "logs",
        header = "Print the logs of all of a topology's workers, merged by time.",
        footer = {"  storm logs orders | grep ERROR", "  storm logs orders -f"})
public final class LogsCommand extends NimbusCommand {
    private static final int LINES_BEFORE_FOLLOWING = 10;
    private static final long POLL_MILLIS = 500;

    /** Workers stop only once their topology is gone, and by default have 3 s for cleanup. */
    private static final long LAST_WORDS_MILLIS = 4_000;

    @Parameters(paramLabel = "NAME", description = "The topology.")
    private String name = "";

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing, from new workers too, until the topology ends.")
    private boolean follow;

    @Option(
            names = {"-n", "--lines"},
            paramLabel = "COUNT",
            description = "Start this many lines from each log's end. Default: all, or 10 with -f.")
    private @Nullable Integer lastLines;

    @Mixin
    private JsonFlag json = new JsonFlag();

    private final Map<String, WorkerLog> logs = new TreeMap<>();
    private final Set<String> unreachable = new HashSet<>();

    @Override
    protected void checkArguments() {
        Refusal.requireAtLeast(0, "-n", lastLines);
    }

    @Override
    protected void run(Control.Iface nimbus) throws TException, InterruptedException {
        String id = nimbus.getTopologySummaryByName(name).get_id();
        findWorkers(nimbus, id);
        if (lastLines != null || follow) {
            skipToLast(lastLines == null ? LINES_BEFORE_FOLLOWING : lastLines);
        }
        printRound();
        if (follow) {
            follow(nimbus, id);
        } else if (logs.isEmpty()) {
            throw new Refusal(name + " has no workers yet. 'storm list' says why.");
        } else if (!unreachable.isEmpty()) {
            throw new Refusal("The output lacks the logs of " + String.join(", ", unreachable) + ".");
        }
    }

    private void follow(Control.Iface nimbus, String id) throws TException, InterruptedException {
        outlastNimbus(output()::note);
        try {
            while (!output().isClosed()) {
                Thread.sleep(POLL_MILLIS);
                findWorkers(nimbus, id);
                printRound();
            }
        } catch (NotAliveException e) {
            for (long waited = 0; waited < LAST_WORDS_MILLIS; waited += POLL_MILLIS) {
                Thread.sleep(POLL_MILLIS);
                printRound();
            }
            output().note(name + " has ended.");
        }
    }

    private void findWorkers(Control.Iface nimbus, String id) throws TException {
        GetInfoOptions noErrors = InfoOptions.withErrors(NumErrorsChoice.NONE);
        for (ExecutorSummary executor :
                nimbus.getTopologyInfoWithOpts(id, noErrors).get_executors()) {
            String host = executor.get_host();
            int port = executor.get_port();
            logs.computeIfAbsent(
                    host + ":" + port,
                    worker -> new WorkerLog(
                            worker, (offset, length) -> nimbus.readWorkerLog(id, host, port, offset, length)));
        }
    }

    private void skipToLast(int count) throws TException {
        for (Map.Entry<String, WorkerLog> log : logs.entrySet()) {
            try {
                log.getValue().skipToLast(count);
            } catch (UnavailableException e) {
                reportUnreachable(log.getKey(), e);
            }
        }
    }

    /** Prints what has been logged by now, always taking the earliest line that any log offers. */
    private void printRound() throws TException {
        logs.values().forEach(WorkerLog::beginRound);
        Queue<WorkerLog.Line> heads =
                new PriorityQueue<>(Comparator.comparing(WorkerLog.Line::time).thenComparing(WorkerLog.Line::worker));
        for (String worker : logs.keySet()) {
            next(worker).ifPresent(heads::add);
        }
        while (!heads.isEmpty() && !output().isClosed()) {
            WorkerLog.Line line = heads.remove();
            if (json.wanted()) {
                output().json(new TreeMap<>(Map.of("worker", line.worker(), "line", line.text())));
            } else {
                output().line(line.worker() + " | " + line.text());
            }
            next(line.worker()).ifPresent(heads::add);
        }
    }

    private Optional<WorkerLog.Line> next(String worker) throws TException {
        try {
            return Objects.requireNonNull(logs.get(worker)).next();
        } catch (UnavailableException e) {
            reportUnreachable(worker, e);
            return Optional.empty();
        }
    }

    private void reportUnreachable(String worker, UnavailableException e) {
        if (unreachable.add(worker)) {
            output().note("Cannot read the log of " + worker + ": " + e.get_msg());
        }
    }
}
