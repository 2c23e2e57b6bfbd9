package io.gale.state.checkpoint;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.gale.state.durable.SupplantedException;
import io.gale.task.Subtrees;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.state.State;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IStatefulBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** One task of a stateful bolt: its states, and its answers to the checkpoint spout. The task's thread owns it. */
public final class StatefulTask<T extends State> {
    private static final long NONE = Long.MIN_VALUE;
    private static final long RETRY_MILLIS = 500;

    /** Inputs may be large, and no spout bounds the untracked ones. So no more than this many wait for the state. */
    private static final int MOST_EARLY = 10_000;

    private final IStatefulBolt<T> bolt;
    private final Consumer<Tuple> execution;
    private final Map<String, Object> conf;
    private final TopologyContext context;
    private final Arrangement arrangement;
    private final Barrier barrier;
    private final HoldingCollector collector;
    private final Uploads uploads;
    private final Brake brake;

    /** The bolt's own, then that of its windows. Empty until they are first needed. */
    private List<State> states = List.of();

    private final Queue<Tuple> early = new ArrayDeque<>();

    /** Whether the bolt has its state. */
    private boolean handedOver;

    /** Whether it has its windows too, and so takes input. */
    private boolean running;

    /** Whether the spout has asked for that, and so has dealt with what was lost with this task's predecessor. */
    private boolean initialized;

    /** The checkpoint that it has begun to prepare, and whether all of that went well. */
    private long pendingTxid = NONE;

    private boolean prepared;

    /** The txid by which the bolt knows that checkpoint. It stays when the checkpoint is sent again. */
    private long announcedTxid;

    private long renewedAtNanos = System.nanoTime();

    /** Whether the spout has found that everything is committed, and has not said since that the work goes on. */
    private volatile boolean resting;

    /** The caller prepares the bolt with {@link #collector()}. */
    public StatefulTask(
            IStatefulBolt<T> bolt, Map<String, Object> conf, TopologyContext context, OutputCollector engine) {
        this.bolt = bolt;
        this.conf = conf;
        this.context = context;
        execution = bolt::execute;
        arrangement = Arrangement.of(context);
        barrier = new Barrier(context, engine);
        collector = new HoldingCollector(engine, Subtrees.of(context).orElse(null));
        uploads = new Uploads(engine);
        brake = Brake.of(context, arrangement.renewEvery().multipliedBy(2));
        // So that a rebalance moves this task only when its state is stored and its acks have gone out.
        collector.drainWhile(() -> !resting || collector.isActiveSincePrepare());
    }

    /** The collector for the bolt. */
    public OutputCollector collector() {
        return collector;
    }

    /** Takes any input. Data waits until the bolt has its state. */
    public void execute(Tuple input) {
        try {
            if (CheckpointStream.carries(input)) {
                barrier.arrive(input, this::answer);
            } else if (running) {
                collector.execute(input, execution);
                if (brake.apply(collector.heldAcks())) {
                    renewIfDue(); // The round that would have this done may be far back in the queue.
                }
            } else if (!TupleUtils.isTick(input)) {
                early.add(input);
                if (early.size() >= MOST_EARLY) {
                    startUnasked();
                }
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        while (running && !early.isEmpty()) {
            collector.execute(early.remove(), execution);
        }
    }

    /** Takes no input until the bolt has its state. It cannot wait for the spout's word, which is behind that input. */
    private void startUnasked() throws InterruptedException {
        while (!tryToStart()) {
            renewIfDue();
            Thread.sleep(RETRY_MILLIS);
        }
    }

    private boolean tryToStart() {
        try {
            arrangement.callOffCheckpoint(context);
            start();
        } catch (IOException | RuntimeException e) {
            collector.reportError(
                    new IllegalStateException("Input is held back until the bolt has its state. " + e.getMessage(), e));
        }
        return running;
    }

    private void start() {
        if (!handedOver) {
            bolt.initState(ownState());
            handedOver = true;
        }
        restoreWindows();
        running = true;
    }

    private CompletableFuture<Boolean> answer(Round round) {
        uploads.requireCurrent();
        brake.roundArrived(System.nanoTime());
        renewIfDue();
        try {
            boolean agreed = take(round.step(), round.txid());
            return agreed && round.step().handsIn() ? uploads.handIn(round.txid()) : completedFuture(agreed);
        } catch (SupplantedException e) {
            throw e; // A restart reads the state anew.
        } catch (RuntimeException e) {
            collector.reportError(e);
            return completedFuture(false);
        }
    }

    private boolean take(Step step, long txid) {
        switch (step) {
            case INITSTATE -> initialize(txid, false);
            case RECOVER -> initialize(txid, !resting);
            case PREPARE -> {
                if (!initialized || pendingTxid != NONE) {
                    return false;
                }
                prepare(txid);
            }
            case HOLD -> {
                return prepared;
            }
            case RESEND -> {
                if (!prepared) {
                    return false;
                }
                pendingTxid = txid;
            }
            case COMMIT -> {
                if (!initialized) {
                    finishForPredecessor(state -> state.commit(txid), () -> bolt.preCommit(txid));
                } else if (prepared && pendingTxid == txid) {
                    commit();
                }
            }
            case ROLLBACK -> {
                if (running) {
                    rollBack();
                } else {
                    finishForPredecessor(State::rollback, bolt::preRollback);
                }
            }
            case REST -> {
                resting = initialized && pendingTxid == NONE && !collector.isActiveSincePrepare();
                return resting;
            }
            case WAIT -> {}
        }
        return true;
    }

    private void initialize(long committedTxid, boolean distrustUncommitted) {
        if (prepared && pendingTxid <= committedTxid) {
            commit();
        }
        if (pendingTxid != NONE || (initialized && distrustUncommitted)) {
            rollBack();
        }
        if (!running) {
            start();
        }
        initialized = true;
        resting = false;
    }

    private void prepare(long txid) {
        resting = false;
        pendingTxid = txid;
        announcedTxid = txid;
        bolt.prePrepare(txid);
        collector.prepare();
        uploads.prepare(states(), txid);
        prepared = true;
    }

    private void commit() {
        bolt.preCommit(announcedTxid);
        states().forEach(state -> state.commit(pendingTxid));
        collector.commit();
        settled();
    }

    /** Until it has gone through, the task counts as having prepared in part, and so prepares nothing else. */
    private void rollBack() {
        prepared = false;
        pendingTxid = Long.MAX_VALUE;
        collector.rollBack();
        bolt.preRollback();
        states().forEach(State::rollback);
        restoreWindows();
        settled();
    }

    private void settled() {
        pendingTxid = NONE;
        prepared = false;
        renewedAtNanos = System.nanoTime();
    }

    /** A bolt need not expect a call before it has its state, and if that could fail the step it would never get it. */
    private void finishForPredecessor(Consumer<State> ending, Runnable callback) {
        List<State> loaded = states();
        try {
            callback.run();
        } catch (RuntimeException e) {
            collector.reportError(e);
        }
        loaded.forEach(ending);
    }

    /** A tuple that timed out while it waited would be replayed, and counted again with every timeout. */
    private void renewIfDue() {
        if (System.nanoTime() - renewedAtNanos >= arrangement.renewEvery().toNanos()) {
            renewedAtNanos = System.nanoTime();
            barrier.renew();
            collector.renew();
            early.forEach(collector::resetTimeout);
        }
    }

    private List<State> states() {
        if (states.isEmpty()) {
            String namespace = Arrangement.namespaceOf(context);
            State own = arrangement.open(namespace, conf, context);
            states = bolt instanceof WindowKeeper
                    ? List.of(own, arrangement.open(namespace + "-window-contents", conf, context))
                    : List.of(own);
        }
        return states;
    }

    @SuppressWarnings("unchecked") // The user has named a provider that suits the bolt.
    private T ownState() {
        return (T) states().get(0);
    }

    @SuppressWarnings("unchecked") // Windows need a provider of key-value states, and nothing else writes this one.
    private void restoreWindows() {
        if (bolt instanceof WindowKeeper keeper) {
            keeper.restoreWindows((KeyValueState<String, String>) states().get(1));
        }
    }
}
