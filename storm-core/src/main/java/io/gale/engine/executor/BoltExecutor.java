package io.gale.engine.executor;

import io.gale.engine.codec.BadValueException;
import io.gale.engine.codec.TupleReader;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.QueueLimit;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.flow.Window;
import io.gale.engine.outbox.Router;
import io.gale.engine.outbox.Wiring;
import io.gale.engine.stats.InputMeter;
import io.gale.engine.stats.Sampler;
import io.gale.engine.stats.TimeSheet;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.RootIds;
import io.gale.engine.tuple.TrackedTuple;
import io.gale.task.TaskTimer;
import io.gale.topology.TaskRange;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.jspecify.annotations.Nullable;

/** Runs bolt tasks: executes what the inbox holds, for as long as the outbox is not held back. */
final class BoltExecutor extends Executor {
    private final Tasks<IBolt> tasks;
    private final @Nullable InputMeter[] metersByStream;
    private final HeldTrees held = new HeldTrees(); // Guarded by the outbox's lock.
    private final List<BooleanSupplier> sideQueues = new CopyOnWriteArrayList<>();
    private volatile int feedingWorkers = 1;
    private volatile int limit = Window.FIRST_LIMIT;
    private volatile @Nullable Future<?> ticker;

    // The executor's thread owns these, until it has stopped.
    private final TupleReader reader;
    private final QueueLimit queueLimit;
    private final Alarms alarms = new Alarms(this);
    private final OpenSubtrees subtrees = new OpenSubtrees(this);
    private final Sampler sampler = new Sampler();
    private final AtomicReference<@Nullable Batch> unfinished = new AtomicReference<>();
    private @Nullable TrackedTuple lastTracked;
    private int tickSecs;
    private boolean tickOwed;
    private boolean alarmOwed;
    private long dataGoesFirstUntilNanos = System.nanoTime();

    BoltExecutor(Environment environment, TaskRange range, Routes routes, Map<String, Object> topologyConf) {
        super(environment, range, routes, topologyConf, Math.min(Window.FIRST_LIMIT, environment.queueLimit()));
        tasks = new Tasks<>(environment, range, component, overlay(topologyConf));
        Wiring wiring = environment.wiring();
        metersByStream = new InputMeter[wiring.origins().streamCount()];
        reader = new TupleReader(
                wiring.origins(),
                wiring.kryos(),
                wiring.frameCheck(),
                this::failUnreadable,
                (damage, task) -> faults.report(task, damage));
        queueLimit = new QueueLimit(
                environment.queueLimit(),
                Duration.ofSeconds(settings().timeoutSecs()),
                wiring.graph().stages());
    }

    @Override
    void instantiate() {
        tasks.instantiate(IBolt.class);
    }

    @Override
    void open() {
        tasks.open((task, conf) -> {
            watchdog.calling(task.id());
            task.context().setTaskData(TaskTimer.TASK_DATA, alarms.timerOf(task.id()));
            subtrees.offerTo(task);
            OutputCollector collector = BoltCollector.of(this, task);
            task.instance().prepare(conf, task.context(), collector);
            chores.introduce(task, collector::emit);
        });
    }

    @Override
    void step() {
        if (!attend()) {
            return;
        }
        Batch batch = inbox.poll();
        if (batch != null) {
            work(batch);
        } else {
            outbox.flush();
            await(TimeSheet.Activity.IDLE, Signal.FOREVER);
        }
    }

    private void work(Batch batch) {
        long start = System.nanoTime();
        unfinished.set(batch);
        reader.open(batch, range);
        for (EngineTuple tuple = reader.next(); tuple != null; tuple = reader.next()) {
            execute(tuple);
            if ((hasMail() || outbox.needsAttention()) && !attend()) {
                return;
            }
        }
        unfinished.set(null);
        lastTracked = null;
        limit = queueLimit.after(batch.count(), System.nanoTime() - start);
        // Each feeding worker gets an equal share, in a window of its own, so that none can crowd out another.
        // What comes round a loop passes the windows, so while that overfills the inbox, new input only trickles in.
        destination().window().limitTuples(inbox.queued() > 2L * limit ? 1 : Math.max(1, limit / feedingWorkers));
        inbox.finish(batch);
    }

    /** Reads mail, and waits while the outbox is held back. Returns false if the executor should stop. */
    private boolean attend() {
        while (!isStopping()) {
            if (hasMail()) {
                readMail(takeMail());
            }
            if (outbox.needsAttention()) {
                outbox.flush();
            }
            if (outbox.isHeldBack()) {
                await(TimeSheet.Activity.HELD_BACK, Signal.FOREVER);
            } else {
                if (alarmOwed) {
                    alarmOwed = false;
                    alarms.ring();
                }
                return !isStopping();
            }
        }
        return false;
    }

    private void execute(EngineTuple tuple) {
        if (tuple.origin() == subtrees.verdicts) {
            subtrees.hear(tuple);
            return;
        }
        Task<IBolt> task = tasks.get(tuple.task());
        InputMeter meter = meterOf(tuple.origin());
        meter.executed++;
        watchdog.calling(task.id());
        if (tuple instanceof TrackedTuple tracked) {
            lastTracked = tracked;
        }
        boolean sampled = sampler.due();
        if (sampled || Observers.watch(this, task)) {
            executeObserved(task, tuple, meter, sampled);
        } else {
            task.instance().execute(tuple);
        }
        if (tuple instanceof TrackedTuple tracked && !tracked.isSettled()) {
            hold(tracked);
        }
    }

    private void executeObserved(Task<IBolt> task, EngineTuple tuple, InputMeter meter, boolean sampled) {
        Observers.received(this, task, tuple);
        long start = System.nanoTime();
        if (sampled) {
            tuple.stamp(start);
        }
        task.instance().execute(tuple);
        long nanos = System.nanoTime() - start;
        if (sampled) {
            meter.execute.record(nanos, sampler.taken(start));
        }
        Observers.executed(task, tuple, nanos);
    }

    private void readMail(int flags) {
        if ((flags & STATE) != 0) {
            queueLimit.setTimeout(Duration.ofSeconds(settings().timeoutSecs()));
        }
        if (settings().tickSecs() != tickSecs) {
            stopTicks();
            tickSecs = settings().tickSecs();
            ticker = tickSecs > 0 ? environment.pulse().every(tickSecs, () -> post(TICK)) : null;
        }
        if (isAgingDue(flags)) {
            outbox.lock();
            try {
                held.age();
            } finally {
                outbox.unlock();
            }
            subtrees.age();
        }
        if ((flags & CHORE) != 0) {
            chores.doDue();
        }
        alarmOwed |= (flags & ALARM) != 0;
        tickOwed |= (flags & TICK) != 0;
        if (tickOwed
                && !environment.state().holdsTicks()
                && (inbox.queued() == 0 || System.nanoTime() - dataGoesFirstUntilNanos >= 0)) {
            tickOwed = false;
            tick();
        }
    }

    /** Ticks pass the data, so one that takes nearly its whole period makes the next wait for the one after. */
    private void tick() {
        long start = System.nanoTime();
        for (int id = range.first(); id <= range.last() && !isStopping(); id++) {
            execute(EngineTuple.of(
                    environment.wiring().origins().ticks(), id, new Object[] {tickSecs}, RootIds.NONE, 0, null));
        }
        long end = System.nanoTime();
        dataGoesFirstUntilNanos = end + Math.min(end - start, TimeUnit.SECONDS.toNanos(tickSecs) / 4);
    }

    private void stopTicks() {
        Future<?> running = ticker;
        if (running != null) {
            running.cancel(false);
        }
    }

    /** Any thread may ask: whichever fills the slot, it gets the same meter. */
    InputMeter meterOf(Origin origin) {
        InputMeter meter = metersByStream[origin.streamIndex()];
        if (meter == null) {
            meter = meters.input(origin.component(), origin.stream());
            metersByStream[origin.streamIndex()] = meter;
        }
        return meter;
    }

    private void hold(TrackedTuple tuple) {
        outbox.lock();
        try {
            if (!tuple.isSettled() && !tuple.isHeld()) {
                held.add(tuple);
            }
        } finally {
            outbox.unlock();
        }
    }

    /** See {@link TrackedTuple#handOver}. The successor counts as held. */
    TrackedTuple handOver(TrackedTuple tuple) {
        outbox.lock();
        try {
            if (tuple.isSettled()) {
                return tuple;
            }
            TrackedTuple successor = tuple.handOver();
            if (!successor.isHeld()) {
                held.add(successor);
            }
            return successor;
        } finally {
            outbox.unlock();
        }
    }

    /** Acks or fails a tuple, unless that was done before. A fail is always passed on: the tree may still be open. */
    boolean settle(TrackedTuple tuple, AckKind verdict, @Nullable InputMeter meter) {
        Router router = outbox.lock();
        try {
            boolean first = !tuple.isSettled();
            if (first || verdict == AckKind.FAIL) {
                router.tellAckers(verdict, tuple);
            }
            if (first) {
                tuple.settle();
                if (tuple.isHeld()) {
                    held.remove(tuple);
                }
                if (meter != null) {
                    count(verdict, meter);
                }
            }
            return first;
        } finally {
            outbox.finish();
        }
    }

    void countUntracked(AckKind verdict, InputMeter meter) {
        if (verdict == AckKind.ACK && outbox.isOwner()) {
            meter.ackedByOwner++;
            return;
        }
        outbox.lock();
        try {
            count(verdict, meter);
        } finally {
            outbox.unlock();
        }
    }

    private static void count(AckKind verdict, InputMeter meter) {
        if (verdict == AckKind.ACK) {
            meter.acked++;
        } else {
            meter.failed++;
        }
    }

    void processed(InputMeter meter, long nanos) {
        meter.process.record(nanos, sampler.weight());
    }

    void renew(TrackedTuple tuple) {
        Router router = outbox.lock();
        try {
            held.renew(tuple);
            router.tellAckers(AckKind.RESET_TIMEOUT, tuple);
        } finally {
            outbox.finish();
        }
    }

    private void failUnreadable(EngineTuple tuple, BadValueException error) {
        faults.report(tuple.task(), error);
        if (tuple instanceof TrackedTuple tracked) {
            settle(tracked, AckKind.FAIL, meterOf(tuple.origin()));
        } else {
            countUntracked(AckKind.FAIL, meterOf(tuple.origin()));
        }
    }

    @Override
    public void reroute(Routes routes, Map<String, Integer> feeding) {
        super.reroute(routes, feeding);
        feedingWorkers = Math.max(1, feeding.getOrDefault(component, 1));
    }

    @Override
    void closeTasks() {
        stopTicks();
        alarms.cancel();
        chores.close();
        tasks.close(IBolt::cleanup, faults);
    }

    /** A thread that is still stuck in a call sees the stop before it would touch the reader again. */
    @Override
    void afterRetiring() {
        Batch batch = unfinished.getAndSet(null);
        if (batch != null) {
            environment.strays().forwardRest(reader);
            inbox.finish(batch);
        }
        if (lastTracked != null) {
            hold(lastTracked); // Its call may have thrown, or never returned.
        }
        Router router = outbox.lock();
        try {
            held.roots().forEach(root -> router.tellAcker(AckKind.FAIL, root, 0));
        } finally {
            outbox.finish();
        }
    }

    void drainWhile(BooleanSupplier hasWork) {
        sideQueues.add(hasWork);
    }

    /** Work passes from the inbox to a task's own queue, so they are looked at in that order. */
    @Override
    boolean isWorking() {
        return super.isWorking() || sideQueues.stream().anyMatch(BooleanSupplier::getAsBoolean);
    }

    @Override
    public boolean isStill() {
        return super.isStill() && sideQueues.stream().noneMatch(BooleanSupplier::getAsBoolean);
    }

    @Override
    int trees() {
        return held.size() + subtrees.size();
    }

    @Override
    long agingBeats() {
        return 2 * settings().timeoutBeats();
    }

    @Override
    long queueLimit() {
        return limit;
    }
}
