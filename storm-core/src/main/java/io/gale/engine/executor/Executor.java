package io.gale.engine.executor;

import io.gale.config.ConfigRules;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Inbox;
import io.gale.engine.flow.LocalDestination;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.flow.Window;
import io.gale.engine.outbox.Outbox;
import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Kind;
import io.gale.engine.stats.Meters;
import io.gale.engine.stats.TimeSheet;
import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.utils.Time;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One thread, its inbox and its outbox. It makes its tasks at once, opens them when told to {@link #start()}, and
 * repeats {@link #step()} until it is stopped.
 *
 * <p>Other threads talk to it by mail: flags that it looks at between calls of user code, and that therefore never
 * wait behind data.
 */
public abstract sealed class Executor permits SpoutExecutor, BoltExecutor, AckerExecutor {
    /** Ackers and spouts work through a message in nanoseconds, so their queues need no measuring. */
    public static final int ACK_WINDOW = 32_768;

    /** Mail: the run state or the settings have changed, or the executor should stop. */
    static final int STATE = 1;
    /** Mail: it is time to look for what has grown too old. */
    static final int AGE = 2;
    /** Mail: a tick is due. */
    static final int TICK = 4;
    /** Mail: a worker has died, and trees with it. */
    static final int LOSS = 8;
    /** Mail: a job that a task has scheduled is due. */
    static final int ALARM = 16;
    /** Mail: a chore is due. */
    static final int CHORE = 32;

    private static final Logger LOG = LoggerFactory.getLogger(Executor.class);
    /** Half of the ring, which senders from other workers share. */
    private static final int WINDOW_BATCHES = 256;
    /** Its receivers may not run until it has retired, yet a thread of its own must not fill the heap meanwhile. */
    private static final long RETIRING_OVERDRAFT_BYTES = Runtime.getRuntime().maxMemory() / 32;

    final Environment environment;
    final TaskRange range;
    final String component;
    final Inbox inbox;
    final Outbox outbox;
    final Meters meters = new Meters();
    final ComponentFaults faults;
    final Signal signal = new Signal();
    final Chores chores = new Chores(this);
    final Watchdog watchdog;

    private final LocalDestination destination;
    private final ExecutorThread thread;
    private final AtomicInteger mail = new AtomicInteger();
    private final AtomicBoolean lateEmitReported = new AtomicBoolean();
    private volatile ExecutorSettings settings;
    private volatile boolean started;
    private volatile boolean stopping;
    private volatile boolean retiring;
    private volatile int agedAtBeat;

    Executor(
            Environment environment,
            TaskRange range,
            Routes routes,
            Map<String, Object> topologyConf,
            int windowTuples) {
        this.environment = environment;
        this.range = range;
        component = environment.wiring().graph().layout().componentOf(range.first());
        settings = ExecutorSettings.of(overlay(topologyConf));
        faults = environment.faults().apply(component);
        agedAtBeat = environment.pulse().now();
        thread = new ExecutorThread(component + "-executor" + range, environment.userClasses(), this::run);
        watchdog = new Watchdog(thread.thread(), meters.timeSheet(), range.first());
        inbox = new Inbox(signal, this::workAtOnce);
        outbox = new Outbox(
                environment.wiring(), range, routes, thread.thread(), signal, environment.sweeper(), faults, meters);
        destination =
                new LocalDestination(range, new Window(windowTuples, environment.windowBytes(), WINDOW_BATCHES), inbox);
    }

    /** Makes the right kind of executor for some tasks. Its thread is not yet running. */
    public static Executor create(
            Environment environment, TaskRange range, Routes routes, Map<String, Object> topologyConf) {
        return switch (environment.wiring().graph().kind(range)) {
            case SPOUT -> new SpoutExecutor(environment, range, routes, topologyConf);
            case BOLT -> new BoltExecutor(environment, range, routes, topologyConf);
            case ACKER -> new AckerExecutor(environment, range, routes, topologyConf);
        };
    }

    /** Makes the tasks, without opening them. */
    abstract void instantiate();

    abstract void open();

    /** Does some work, or waits for some. Returns soon after there is mail. */
    abstract void step() throws InterruptedException;

    /** Works through a batch on the thread that sends it, if that is possible now. Never for user code. */
    boolean workAtOnce(Batch batch) {
        return false;
    }

    /** The last work on the executor's thread before it is replaced. */
    void beforeRetiring() {}

    /** Cleans up the tasks. Runs on another thread too if the executor's own is stuck, so it must be idempotent. */
    void closeTasks() {}

    /** Passes on what the tasks had not finished, once they are cleaned up. Not on the executor's thread. */
    void afterRetiring() {}

    /** The number of trees that it tracks, as another thread may see it. */
    abstract int trees();

    /** How many beats apart it wants {@link #AGE} mail. */
    abstract long agingBeats();

    private void run() {
        environment.crowd().join();
        try {
            begin(TimeSheet.Activity.BUSY);
            instantiate();
            while (!started && !stopping) {
                await(TimeSheet.Activity.IDLE, Signal.FOREVER);
            }
            if (!stopping) {
                outbox.declareStreams(environment.groupers());
                open();
                post(STATE);
            }
            while (!stopping) {
                stepForASecond();
            }
        } catch (Throwable e) {
            if (stopping) {
                LOG.info(
                        "Task {} of '{}' was stopped in the middle of a call: {}",
                        watchdog.task(),
                        component,
                        e.toString());
            } else {
                faults.fail(watchdog.task(), e);
            }
        }
        thread.stopTakingInterrupts();
        if (retiring) {
            faults.attempt(watchdog.task(), this::beforeRetiring);
        }
        outbox.flush();
        closeTasks();
        outbox.flush();
        begin(TimeSheet.Activity.IDLE);
        environment.crowd().leave();
    }

    /**
     * A loop that never returns can stay in code that HotSpot has since replaced. Calls from there are no longer linked to
     * compiled code, so the executor would run interpreted, at a fifth of its speed, for as long as it lives.
     */
    private void stepForASecond() throws InterruptedException {
        Pulse pulse = environment.pulse();
        int start = pulse.now();
        while (!stopping && pulse.now() - start < Pulse.BEATS_PER_SECOND) {
            step();
        }
    }

    /** The settings that the component sees. */
    final Map<String, Object> overlay(Map<String, Object> topologyConf) {
        return new HashMap<>(ConfigRules.componentOverlay(
                topologyConf, environment.wiring().graph().ownConf(component)));
    }

    final ExecutorSettings settings() {
        return settings;
    }

    final boolean isStopping() {
        return stopping;
    }

    /** A thread that outlived its task has emitted. It would go on for ever beside the successor, so it is not heard. */
    final void emittedTooLate(int task) {
        if (retiring && lateEmitReported.compareAndSet(false, true)) {
            faults.report(
                    task,
                    new IllegalStateException(
                            "A thread of '" + component
                                    + "' emitted after its task had moved, and the tuple was dropped. Have cleanup or close wait for the threads that the task started."));
        }
    }

    final void post(int flag) {
        mail.getAndUpdate(flags -> flags | flag);
        signal.wake();
    }

    final boolean hasMail() {
        return mail.get() != 0;
    }

    /** Takes the mail, as a set of flags. */
    final int takeMail() {
        return mail.getAndSet(0);
    }

    /** Whether it is time to age things. Mail may come late, and two agings must never follow each other closely. */
    final boolean isAgingDue(int flags) {
        int now = environment.pulse().now();
        if ((flags & AGE) == 0 || now - agedAtBeat < agingBeats()) {
            return false;
        }
        agedAtBeat = now;
        return true;
    }

    /** Parks until there is a reason to look again. The outbox must have been flushed. */
    final void await(TimeSheet.Activity why, long nanos) {
        Thread.interrupted(); // A flag that user code left set would turn every wait into a spin.
        begin(why);
        Crowd crowd = environment.crowd();
        crowd.giveWay();
        crowd.leave();
        signal.await(nanos);
        crowd.join();
        resume();
    }

    final void begin(TimeSheet.Activity activity) {
        meters.timeSheet().begin(activity, System.nanoTime());
    }

    /** Ends a wait. */
    final void resume() {
        long now = System.nanoTime();
        outbox.rested(meters.timeSheet().begin(TimeSheet.Activity.BUSY, now), now);
    }

    /** Starts the thread, which makes the tasks and then waits for {@link #start()}. */
    public final void launch() {
        environment.sweeper().add(outbox);
        thread.start();
    }

    /** Lets the tasks open and run. */
    public final void start() {
        started = true;
        signal.wake();
    }

    /** Has the executor look at the worker's {@link RunState}. */
    public final void stateChanged() {
        post(STATE);
    }

    /** Takes up the settings that can change while it runs. */
    public final void reconfigure(Map<String, Object> topologyConf) {
        settings = ExecutorSettings.of(overlay(topologyConf));
        post(STATE);
    }

    /** Switches to a new placement. */
    public void reroute(Routes routes, Map<String, Integer> feedingWorkers) {
        outbox.reroute(routes, environment.strays());
    }

    /** Called on each beat of the worker's pulse. An executor with nothing to age is left asleep. */
    public final void onBeat(int beat) {
        if (settings.expires() && beat - agedAtBeat >= agingBeats() && trees() > 0) {
            post(AGE);
        }
        watchdog.stalledNanos();
    }

    /** Fails the trees that began no later than a beat, if this is a spout. */
    public void failTreesUpTo(int beat) {}

    /** Has the thread end after the call that it is in. If {@code retire}, a successor takes over its input. */
    final void beginStop(boolean retire) {
        retiring = retire;
        stopping = true;
        if (retire) {
            outbox.overdraw(RETIRING_OVERDRAFT_BYTES);
        } else {
            outbox.close();
        }
        post(STATE);
    }

    final ExecutorThread thread() {
        return thread;
    }

    /** The last step of stopping, once the thread has ended or been given up on. */
    final void finishStop() {
        outbox.close();
        if (retiring) {
            outbox.overdraw(Long.MAX_VALUE);
            afterRetiring();
            inbox.close(batch -> environment.strays().forward(range, batch));
        } else {
            inbox.close(batch -> {});
        }
        environment.sweeper().remove(outbox);
    }

    public final LocalDestination destination() {
        return destination;
    }

    public final String component() {
        return component;
    }

    public final Meters meters() {
        return meters;
    }

    /** A number that grows with all that it takes in and sends, if it has nothing to do; otherwise -1. */
    public final long activityIfQuiet() {
        long received = inbox.received();
        if (started && isWorking()) {
            return -1;
        }
        long operations = outbox.settledOperations();
        return operations < 0 ? -1 : received + operations;
    }

    boolean isWorking() {
        return inbox.queued() > 0 || meters.timeSheet().current() != TimeSheet.Activity.IDLE;
    }

    /** Whether it has read its mail and now waits: for input, for room, or for simulated time. */
    public boolean isStill() {
        if (Time.isSimulating() && Time.isThreadWaiting(thread.thread())) {
            outbox.flush();
            return true;
        }
        return !hasMail() && meters.timeSheet().current() != TimeSheet.Activity.BUSY;
    }

    /** A number that grows with all that it is sent. */
    public final long received() {
        return inbox.received();
    }

    /** A number that grows with all that it emits, if it is a spout. */
    public long spoutEmits() {
        return 0;
    }

    public final ExecutorStatistics statistics() {
        Kind kind = environment.wiring().graph().kind(component);
        return meters.read(
                range,
                component,
                kind,
                inbox.queued(),
                queueLimit(),
                kind == Kind.BOLT ? 0 : trees(),
                watchdog.stuck());
    }

    long queueLimit() {
        return ACK_WINDOW;
    }
}
