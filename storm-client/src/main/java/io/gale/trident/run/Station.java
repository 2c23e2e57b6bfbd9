package io.gale.trident.run;

import static java.util.Objects.requireNonNull;

import io.gale.config.Settings;
import io.gale.drpc.FailureReporter;
import io.gale.drpc.ReturnInfo;
import io.gale.trident.progress.Fence;
import io.gale.trident.progress.ProgressStore;
import io.gale.trident.row.BatchTags;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.storm.Config;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** One {@link Circuit} in one task: it finds each tuple's batch, and forgets the tries that can no longer count. */
final class Station {
    final Circuit circuit;
    final OutputCollector collector;

    /** For each part, the ends of its routes. */
    final List<List<Outlet>> outlets;

    /** For each inlet, how many tasks end a batch on it. */
    final int[] senders;

    private final int index;
    private final int tasks;
    private final long requestNanos;
    private final @Nullable FailureReporter callers;
    private final @Nullable ProgressStore store;
    private final @Nullable Fence fence;

    /** By txid or request id, oldest first. A try that has failed stays until it is replaced, to absorb its tuples. */
    private final Map<Long, BatchRun> open = new LinkedHashMap<>();

    private @Nullable BatchRun latest;
    private long oldest;

    Station(Circuit circuit, Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.circuit = circuit;
        this.collector = collector;
        outlets = circuit.parts().stream()
                .map(part -> part.routes().stream()
                        .map(route -> new Outlet(route, context, collector))
                        .toList())
                .toList();
        senders = circuit.inlets().stream()
                .mapToInt(inlet -> inlet.isRequests()
                        ? 1
                        : context.getComponentTasks(inlet.source()).size())
                .toArray();
        index = context.getThisTaskIndex();
        tasks = context.getComponentTasks(context.getThisComponentId()).size();
        Settings settings = new Settings(conf);
        requestNanos = settings.flag(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                ? TimeUnit.SECONDS.toNanos(settings.integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS))
                : Long.MAX_VALUE;
        callers = servesRequests() ? new FailureReporter(conf, context) : null;
        store = circuit.awaitsCommit() ? ProgressStore.open(conf) : null;
        fence = store == null ? null : new Fence(store, circuit.stream());
    }

    /** What to do with the tuples of each stream that it reads. */
    Map<GlobalStreamId, Consumer<Tuple>> handlers() {
        Map<GlobalStreamId, Consumer<Tuple>> handlers = new HashMap<>();
        for (int i = 0; i < senders.length; i++) {
            int at = i;
            Circuit.Inlet inlet = circuit.inlets().get(i);
            handlers.put(
                    new GlobalStreamId(inlet.source(), inlet.stream()),
                    inlet.isRequests() ? tuple -> onRequest(at, tuple) : tuple -> onRow(at, tuple));
            handlers.put(new GlobalStreamId(inlet.source(), Messages.endOf(inlet.stream())), tuple -> onEnd(at, tuple));
        }
        if (circuit.awaitsCommit()) {
            handlers.put(new GlobalStreamId(circuit.master(), Messages.COMMIT), this::onCommit);
        }
        return handlers;
    }

    /** The first batch that is not known to have committed. */
    long oldest() {
        return oldest;
    }

    /** Fails a tracked tuple. A DRPC caller is told the reason. */
    void fail(Tuple tuple, @Nullable String reason) {
        if (callers == null) {
            collector.fail(tuple);
        } else {
            callers.fail(collector, tuple, reason);
        }
    }

    void close() {
        if (callers != null) {
            callers.close();
        }
        if (store != null) {
            store.close();
        }
    }

    private void onRow(int inlet, Tuple tuple) {
        BatchRun run = find(Messages.tag(tuple));
        if (run != null) {
            Object[] row = new Object[tuple.size() - 1];
            for (int i = 0; i < row.length; i++) {
                row[i] = tuple.getValue(i + 1);
            }
            run.accept(inlet, row);
        }
        collector.ack(tuple);
    }

    private void onEnd(int inlet, Tuple end) {
        if (Messages.number(end, 1) > oldest) {
            oldest = Messages.number(end, 1);
            forget(run -> BatchTags.txid(run.tag) < oldest);
        }
        control(Messages.tag(end), end, run -> run.end(inlet, Messages.number(end, 2), end));
    }

    /** Every task hears of a request, and one has its row. */
    private void onRequest(int inlet, Tuple request) {
        long id = Long.parseLong(
                ReturnInfo.parse(request.getValue(1)).orElseThrow().id());
        boolean mine = BatchTags.partitionOf(new RequestId(id), tasks) == index;
        control(id, request, run -> {
            if (mine) {
                run.accept(inlet, request.getValues().toArray());
            }
            run.end(inlet, mine ? 1 : 0, request);
        });
    }

    private void onCommit(Tuple commit) {
        int generation = (int) Messages.number(commit, 1);
        control(
                Messages.tag(commit),
                commit,
                run -> run.commit(commit, () -> requireNonNull(fence).check(generation)));
    }

    private void control(long tag, Tuple message, Consumer<BatchRun> action) {
        BatchRun run = find(tag);
        if (run == null) {
            if (BatchTags.txid(tag) == 1 && oldest > 2) {
                collector.reportError(
                        new IllegalStateException(
                                "Batch 1 has come again after batch " + (oldest - 1)
                                        + ", so the progress of the stream '" + circuit.stream()
                                        + "' has been lost from ZooKeeper. Restore it, or submit the topology again with an empty state."));
            }
            collector.fail(message);
            return;
        }
        action.accept(run);
        if (run.isDone()) {
            open.remove(key(tag));
            latest = null;
        }
    }

    /** Null if the tuple is of a try that no longer counts. */
    private @Nullable BatchRun find(long tag) {
        if (latest != null && latest.tag == tag) {
            return latest;
        }
        BatchRun run = open.get(key(tag));
        if (run == null || run.tag != tag) {
            if (servesRequests()) {
                forgetExpiredRequests();
            } else if (BatchTags.txid(tag) < oldest || (run != null && !BatchTags.isLater(tag, run.tag))) {
                return null;
            } else if (run != null) {
                run.abandon();
            }
            run = new BatchRun(this, tag, servesRequests() ? new RequestId(tag) : BatchTags.attempt(tag));
            open.put(key(tag), run);
        }
        latest = run;
        return run;
    }

    private void forget(Predicate<BatchRun> over) {
        open.values().stream().filter(over).forEach(BatchRun::abandon);
        open.values().removeIf(over);
        latest = null;
    }

    /** A request that failed elsewhere is never tried again, so nothing but its age says that it is over. */
    private void forgetExpiredRequests() {
        long now = System.nanoTime();
        for (Iterator<BatchRun> runs = open.values().iterator(); runs.hasNext(); runs.remove()) {
            BatchRun run = runs.next();
            if (now - run.beganAtNanos <= requestNanos) {
                return;
            }
            run.abandon();
        }
    }

    private long key(long tag) {
        return servesRequests() ? tag : BatchTags.txid(tag);
    }

    private boolean servesRequests() {
        return circuit.master() == null;
    }

    private record RequestId(Long getId) implements IBatchID {
        @Override
        public int getAttemptId() {
            return 0;
        }
    }
}
