package io.gale.engine.executor;

import io.gale.config.Settings;
import io.gale.engine.codec.AckFrames;
import io.gale.engine.executor.PendingTrees.Tree;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.graph.UserObjects;
import io.gale.engine.stats.OutputMeter;
import io.gale.engine.stats.Sampler;
import io.gale.engine.stats.TimeSheet;
import io.gale.engine.tuple.AckKind;
import io.gale.topology.TaskRange;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.storm.Config;
import org.apache.storm.policy.IWaitStrategy;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.jspecify.annotations.Nullable;

/** Runs spout tasks: asks them for tuples while there is room, and gives them their acks and fails whatever happens. */
final class SpoutExecutor extends Executor {

    /** Trees are looked at this many times in one timeout, and so fail at most that fraction of it late. */
    private static final int AGINGS_PER_TIMEOUT = 8;

    private final Tasks<ISpout> tasks;
    private final Map<String, Object> conf;
    private final PendingTrees pending;
    private final AtomicInteger lostUpToBeat = new AtomicInteger(-1);

    // Guarded by the outbox's lock; the executor's thread also reads the count without it.
    private final Sampler sampler = new Sampler();
    private long emits;

    // The executor's thread owns the rest.
    private final Queue<Tree> dueCallback = new ArrayDeque<>();
    private final Polling polling = new Polling(System.nanoTime());
    private @Nullable IWaitStrategy waitStrategy;
    private int idleRounds;
    private int restingTasks;
    private int pendingLimit;
    private volatile boolean running;

    SpoutExecutor(Environment environment, TaskRange range, Routes routes, Map<String, Object> topologyConf) {
        super(environment, range, routes, topologyConf, ACK_WINDOW);
        conf = overlay(topologyConf);
        conf.put(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, settings().timeoutSecs()); // As spouts see it on Storm.
        tasks = new Tasks<>(environment, range, component, conf);
        pending = new PendingTrees(environment.wiring().roots());
    }

    @Override
    void instantiate() {
        tasks.instantiate(ISpout.class);
        new Settings(conf).optionalText(Config.TOPOLOGY_SPOUT_WAIT_STRATEGY).ifPresent(name -> {
            IWaitStrategy strategy = UserObjects.construct(name, IWaitStrategy.class);
            strategy.prepare(conf, IWaitStrategy.WaitSituation.SPOUT_WAIT);
            waitStrategy = strategy;
        });
    }

    @Override
    void open() {
        tasks.open((task, taskConf) -> {
            watchdog.calling(task.id());
            SpoutOutputCollector collector = SpoutCollector.of(this, task);
            task.instance().open(taskConf, task.context(), collector);
            chores.introduce(task, collector::emit);
        });
    }

    @Override
    void step() throws InterruptedException {
        if (inbox.queued() > 0) {
            takeVerdicts();
        }
        if (hasMail()) {
            readMail(takeMail());
        } else if (running && !outbox.needsAttention() && pending.size() < pendingLimit) {
            askForTuples();
        } else {
            outbox.flush();
            if (!running) {
                await(TimeSheet.Activity.IDLE, Signal.FOREVER);
            } else if (outbox.isHeldBack() || pending.size() >= pendingLimit) {
                await(TimeSheet.Activity.HELD_BACK, Signal.FOREVER);
            }
        }
    }

    private void askForTuples() throws InterruptedException {
        long before = emits;
        restingTasks = 0;
        for (int id = range.first(); id <= range.last(); id++) {
            watchdog.calling(id);
            tasks.get(id).instance().nextTuple();
        }
        if (emits != before) {
            idleRounds = 0;
            return;
        }
        outbox.flush();
        if (restingTasks >= range.size()) {
            await(TimeSheet.Activity.IDLE, Signal.FOREVER);
        } else if (waitStrategy == null) {
            awaitNextPoll();
        } else {
            begin(TimeSheet.Activity.IDLE);
            idleRounds = waitStrategy.idle(idleRounds);
            resume();
        }
    }

    private void awaitNextPoll() {
        long now = System.nanoTime();
        polling.foundNothing(now, emits, pending.size());
        do {
            await(TimeSheet.Activity.IDLE, polling.nanosLeft(now));
            takeVerdicts();
            outbox.flush();
            now = System.nanoTime();
        } while (polling.sitsOutAcks(now) && !hasMail());
    }

    private void readMail(int flags) {
        if ((flags & STATE) != 0 && !isStopping()) {
            applyState();
        }
        if (isAgingDue(flags)) {
            takeVerdicts(); // An ack that only waited in the inbox is not late.
            long cutOff = environment.pulse().now() - settings().timeoutBeats();
            failTrees(tree -> tree.renewedAtBeat <= cutOff);
        }
        if ((flags & CHORE) != 0) {
            chores.doDue();
        }
        if ((flags & LOSS) != 0) {
            takeVerdicts();
            int cutOff = lostUpToBeat.getAndSet(-1);
            failTrees(tree -> tree.bornAtBeat <= cutOff);
        }
    }

    private void applyState() {
        long asked = (long) settings().maxPending() * range.size();
        pendingLimit = (int) Math.min(asked > 0 ? asked : environment.treeLimit(), Integer.MAX_VALUE);
        // With batches as large as the limit, the stages would take turns instead of overlapping.
        outbox.limitBatches(
                environment.wiring().roots().ackers().isEmpty() ? Integer.MAX_VALUE : Math.max(1, pendingLimit / 4));
        setRunning(environment.state().spoutsRun());
    }

    private void setRunning(boolean run) {
        if (run == running) {
            return;
        }
        for (int id = range.first(); id <= range.last(); id++) {
            watchdog.calling(id);
            if (run) {
                tasks.get(id).instance().activate();
            } else {
                tasks.get(id).instance().deactivate();
            }
        }
        running = run;
    }

    /** Takes in what the ackers have sent so far. Callbacks that emit again cannot keep this going. */
    private void takeVerdicts() {
        for (long left = inbox.queued(); left > 0; ) {
            Batch batch = inbox.poll();
            if (batch == null) {
                return;
            }
            left -= batch.count();
            settle((Frame) batch);
            inbox.finish(batch);
            callBack();
        }
    }

    /** Moves a frame's trees from those pending to those due a callback, which must not be made under the lock. */
    private void settle(Frame frame) {
        outbox.lock();
        try {
            for (int i = 0; i < frame.count(); i++) {
                AckKind verdict = AckFrames.kind(frame, i);
                long root = AckFrames.root(frame, i);
                if (verdict == AckKind.RESET_TIMEOUT) {
                    pending.renew(root, environment.pulse().now());
                    continue;
                }
                Tree tree = pending.remove(root);
                if (tree == null) {
                    continue; // It has had its callback.
                }
                if (verdict == AckKind.FAIL) {
                    tree.failed = true;
                    tree.meter.failed++;
                } else {
                    tree.meter.acked++;
                }
                dueCallback.add(tree);
            }
        } finally {
            outbox.unlock();
        }
    }

    private void failTrees(Predicate<Tree> doomed) {
        outbox.lock();
        try {
            for (Tree tree : pending.removeIf(doomed)) {
                tree.failed = true;
                tree.meter.failed++;
                dueCallback.add(tree);
            }
        } finally {
            outbox.unlock();
        }
        callBack();
    }

    /** If one callback is interrupted because the executor retires, the others are still due, and only they. */
    private void callBack() {
        for (Tree tree = dueCallback.poll(); tree != null; tree = dueCallback.poll()) {
            callBack(tree);
        }
    }

    private void callBack(Tree tree) {
        Task<ISpout> task = tasks.get(tree.task);
        long nanos = tree.weight == 0 ? Observers.UNTIMED : System.nanoTime() - tree.startNanos;
        watchdog.calling(tree.task);
        if (tree.failed) {
            task.instance().fail(tree.messageId);
            Observers.spoutFailed(this, task, tree.messageId, nanos);
        } else {
            if (tree.weight > 0) {
                tree.meter.complete.record(nanos, tree.weight);
            }
            acked(task, tree.messageId, nanos);
        }
    }

    void acked(Task<ISpout> task, Object messageId, long nanos) {
        task.instance().ack(messageId);
        if (Observers.watch(this, task)) {
            Observers.spoutAcked(this, task, messageId, nanos);
        }
    }

    /** Starts a tree and returns its root. Under the outbox's lock. */
    long plant(int task, Object messageId, OutputMeter meter) {
        Tree tree = new Tree(task, messageId, meter, environment.pulse().now());
        if (sampler.due()) {
            tree.startNanos = System.nanoTime();
            tree.weight = sampler.taken(tree.startNanos);
        }
        return pending.add(tree);
    }

    /** Under the outbox's lock. */
    void emitted() {
        emits++;
    }

    void taskRests() {
        restingTasks++;
    }

    @Override
    public void reroute(Routes routes, Map<String, Integer> feedingWorkers) {
        super.reroute(routes, feedingWorkers);
        outbox.lock();
        try {
            pending.chooseAckers(routes);
        } finally {
            outbox.unlock();
        }
    }

    @Override
    public void failTreesUpTo(int beat) {
        lostUpToBeat.accumulateAndGet(beat, Math::max);
        post(LOSS);
    }

    /** Message ids are never serialized, so the trees that are still open cannot follow the tasks. */
    @Override
    void beforeRetiring() {
        setRunning(false);
        takeVerdicts();
        failTrees(tree -> true);
    }

    @Override
    void closeTasks() {
        chores.close();
        tasks.close(ISpout::close, faults);
    }

    /** A spout that blocks until its source has something is not worth waiting for. */
    @Override
    boolean isWorking() {
        return (running || super.isWorking()) && watchdog.stalledNanos() < TimeUnit.MILLISECONDS.toNanos(200);
    }

    @Override
    public boolean isStill() {
        return super.isStill() || (running && watchdog.stalledNanos() > TimeUnit.SECONDS.toNanos(1));
    }

    @Override
    public long spoutEmits() {
        return emits;
    }

    @Override
    int trees() {
        return pending.size();
    }

    @Override
    long agingBeats() {
        return Math.max(1, settings().timeoutBeats() / AGINGS_PER_TIMEOUT);
    }
}
