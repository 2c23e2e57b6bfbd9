package io.gale.state.checkpoint;

import io.gale.config.Settings;
import io.gale.task.DaemonThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.spout.CheckPointState;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs a topology's checkpoints, one at a time. It has a thread of its own, because it must go on while spouts are
 * deactivated: until the last inputs are committed, their acks are held and a rebalance waits.
 */
public final class Coordinator implements AutoCloseable {
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
    private static final Duration LONGEST_RETRY_PAUSE = Duration.ofSeconds(1);

    private final TopologyContext context;
    private final SpoutOutputCollector collector;
    private final Arrangement arrangement;
    private final Duration interval;
    private final Thread thread = DaemonThreads.create("checkpoints", this::run);

    // Guarded by this.
    private boolean active;
    private boolean closed;
    private @Nullable Round awaited;
    private boolean agreed;

    // The thread owns these.
    private long committedTxid;
    private long askedAtNanos = System.nanoTime();

    private interface Attempt<T> {
        T make() throws IOException;
    }

    /** Makes one that has yet to be started. */
    public Coordinator(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.context = context;
        this.collector = collector;
        arrangement = Arrangement.of(context);
        interval = Duration.ofMillis(Math.max(
                SHORTEST_INTERVAL.toMillis(), new Settings(conf).integer(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL)));
    }

    public void start() {
        thread.start();
    }

    /** Says whether the topology's spouts emit. */
    public synchronized void setActive(boolean next) {
        active = next;
        notifyAll();
    }

    /** Takes the verdict on the round with this message id. */
    public synchronized void hear(Object messageId, boolean acked) {
        if (messageId.equals(awaited)) {
            awaited = null;
            agreed = acked;
            notifyAll();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        thread.interrupt();
    }

    private void run() {
        try {
            Journal journal = persist(() -> arrangement.openJournal(context));
            recover(journal);
            while (true) {
                if (stays(true, Duration.ZERO)) {
                    work(journal);
                }
                rest(journal);
            }
        } catch (InterruptedException closing) {
            // What is under way is its successor's to finish.
        } catch (RuntimeException | Error e) {
            collector.reportError(e);
            throw e;
        }
    }

    private void recover(Journal journal) throws InterruptedException {
        CheckPointState last = persist(journal::recover);
        committedTxid = last.getTxid();
        switch (last.getState()) {
            case COMMITTING -> commit(journal, last.getTxid());
            case PREPARING -> {
                committedTxid--;
                rollBack(journal, last.getTxid());
            }
            case COMMITTED -> {}
        }
        // Without ackers nothing would be replayed, so what tasks have not committed is best kept.
        insist(arrangement.answered() ? Step.RECOVER : Step.INITSTATE, committedTxid);
    }

    /** Makes checkpoints for as long as the topology is active, and one after that. */
    private void work(Journal journal) throws InterruptedException {
        insist(Step.INITSTATE, committedTxid); // A rebalance may have made tasks anew.
        boolean goesOn;
        do {
            goesOn = stays(true, interval);
            checkpoint(journal);
        } while (goesOn);
    }

    /** Commits what still trickles in. Asking grows rare, since a drain ends only when no tuple moves for a moment. */
    private void rest(Journal journal) throws InterruptedException {
        Duration pause = FIRST_PAUSE;
        do {
            boolean settled = ask(Step.REST, committedTxid);
            if (!settled || !arrangement.answered()) {
                insist(Step.INITSTATE, committedTxid);
                checkpoint(journal);
                ask(Step.REST, committedTxid);
            }
            pause = settled ? doubled(pause, arrangement.renewEvery().multipliedBy(2)) : FIRST_PAUSE;
        } while (stays(false, pause));
    }

    private void checkpoint(Journal journal) throws InterruptedException {
        if (!arrangement.answered()) {
            ask(Step.INITSTATE, committedTxid); // A task that is new has no way to say so.
        }
        Step step = Step.PREPARE;
        for (Duration pause = FIRST_PAUSE; ; pause = doubled(pause, LONGEST_RETRY_PAUSE)) {
            long txid = persist(() -> journal.begin(committedTxid));
            if (ask(step, txid) && persist(() -> journal.decide(txid))) {
                commit(journal, txid);
                return;
            }
            // If only Nimbus has failed, a rollback would lose untracked tuples for nothing.
            if (!arrangement.isAtNimbus() || !ask(Step.HOLD, txid)) {
                rollBack(journal, txid);
                insist(Step.INITSTATE, committedTxid);
                return;
            }
            step = Step.RESEND;
            Thread.sleep(pause.toMillis());
        }
    }

    private void commit(Journal journal, long txid) throws InterruptedException {
        insist(Step.COMMIT, txid);
        committedTxid = txid;
        end(journal);
    }

    private void rollBack(Journal journal, long txid) throws InterruptedException {
        insist(Step.ROLLBACK, txid);
        end(journal);
    }

    private void end(Journal journal) throws InterruptedException {
        persist(() -> {
            journal.end(committedTxid);
            return true;
        });
    }

    /** Repeats a step until all tasks have taken it. */
    private void insist(Step step, long txid) throws InterruptedException {
        for (Duration pause = FIRST_PAUSE; !ask(step, txid); pause = doubled(pause, LONGEST_RETRY_PAUSE)) {
            Thread.sleep(pause.toMillis());
        }
    }

    /** Repeats a call to the journal until it goes through. Checkpoints wait meanwhile, and data flows. */
    private <T> T persist(Attempt<T> attempt) throws InterruptedException {
        for (Duration pause = FIRST_PAUSE; ; pause = doubled(pause, LONGEST_RETRY_PAUSE)) {
            try {
                return attempt.make();
            } catch (IOException | RuntimeException e) {
                if (keepTuplesAlive()) {
                    collector.reportError(new IllegalStateException("Checkpoints are waiting. " + e.getMessage(), e));
                }
                Thread.sleep(pause.toMillis());
            }
        }
    }

    /** Waits for this long, and returns false as soon as the topology's activity is no longer as given. */
    private boolean stays(boolean activity, Duration time) throws InterruptedException {
        long deadline = System.nanoTime() + time.toNanos();
        while (true) {
            synchronized (this) {
                long left = deadline - System.nanoTime();
                if (active != activity || left <= 0) {
                    return active == activity;
                }
                TimeUnit.NANOSECONDS.timedWait(
                        this, Math.min(left, arrangement.renewEvery().toNanos()));
            }
            if (activity) {
                keepTuplesAlive();
            }
        }
    }

    /** Returns whether that was due. */
    private boolean keepTuplesAlive() throws InterruptedException {
        boolean due =
                System.nanoTime() - askedAtNanos >= arrangement.renewEvery().toNanos();
        if (due) {
            ask(Step.WAIT, committedTxid);
        }
        return due;
    }

    /** Sends a round, and returns whether every task has agreed. */
    private boolean ask(Step step, long txid) throws InterruptedException {
        Round round = Round.fresh(step, txid);
        synchronized (this) {
            if (closed) {
                throw new InterruptedException(); // A provider's client may have swallowed the interrupt.
            }
            awaited = round;
        }
        collector.emit(CheckpointStream.ID, round.values(), round);
        collector.flush();
        while (!isAnsweredWithin(arrangement.renewEvery())) {
            collector.emit(
                    CheckpointStream.ID, Round.fresh(Step.WAIT, committedTxid).values());
            collector.flush();
        }
        askedAtNanos = System.nanoTime();
        synchronized (this) {
            return agreed;
        }
    }

    private synchronized boolean isAnsweredWithin(Duration time) throws InterruptedException {
        long deadline = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); awaited != null && left > 0; left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return awaited == null;
    }

    private static Duration doubled(Duration pause, Duration longest) {
        return Collections.min(List.of(pause.multipliedBy(2), longest));
    }
}
