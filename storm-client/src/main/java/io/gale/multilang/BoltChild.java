package io.gale.multilang;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.gale.config.Settings;
import io.gale.task.DaemonThreads;
import io.gale.task.Drainable;
import io.gale.task.TaskEnd;
import io.gale.task.TaskTimer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.multilang.BoltMsg;
import org.apache.storm.multilang.ShellMsg;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A bolt's child. One thread writes to it and another reads, so that neither side waits for the other's turn. */
public final class BoltChild {
    private static final Logger LOG = LoggerFactory.getLogger(BoltChild.class);

    private static final long LOOK_EVERY_MILLIS = 500;

    /** For how many message timeouts an input stays open. More than one, since a rebalance may lengthen them. */
    private static final int TIMEOUTS_KEPT = 10;

    private final OutputCollector collector;
    private final OpenInputs inputs;
    private final Child child;
    private final BoltFeed feed;
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile @Nullable RuntimeException failure;

    private interface Loop {
        void run() throws InterruptedException;
    }

    /** Starts the child, and returns once it has answered the handshake. */
    public BoltChild(
            ChildCommand command, Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        Settings settings = new Settings(conf);
        int window = settings.integer(Config.TOPOLOGY_SHELLBOLT_MAX_PENDING, 100);
        inputs = new OpenInputs(
                settings.flag(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                        ? SECONDS.toNanos(TIMEOUTS_KEPT * settings.longValue(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 30))
                        : Long.MAX_VALUE,
                System::nanoTime);
        child = Child.start(ShellBolt.class, command, conf, context, collector);
        feed = new BoltFeed(window, MILLISECONDS.toNanos(Math.min(1000, child.timeoutSecs() * 250L)));
        if (collector instanceof Drainable drainable) {
            drainable.drainWhile(() -> !ended.get() && feed.backlog() > 0);
        }
        if (context.getTaskData(TaskTimer.TASK_DATA) instanceof TaskTimer timer) {
            timer.repeat(LOOK_EVERY_MILLIS, this::throwIfFailed); // The next tuple may be long in coming.
        }
        TaskEnd.register(context, this::close);
        start("writer", this::write);
        start("reader", this::read);
    }

    /** Passes a tuple on, once the child is not too far behind. Throws if the child has failed. */
    public void execute(Tuple input) {
        try {
            feed.awaitRoom();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while the child was behind", e);
        }
        throwIfFailed();
        BoltMsg message = new BoltMsg();
        message.setId(inputs.add(input));
        message.setComp(input.getSourceComponent());
        message.setStream(input.getSourceStreamId());
        message.setTask(input.getSourceTask());
        message.setTuple(input.getValues());
        feed.add(message);
    }

    /** Ends the child. Any thread may call this. */
    public void close() {
        ended.set(true);
        feed.close();
        child.close();
    }

    private void throwIfFailed() {
        RuntimeException known = failure;
        if (known != null) {
            throw known;
        }
    }

    private void start(String role, Loop loop) {
        DaemonThreads.start(child.threadName(role), () -> {
            try {
                loop.run();
            } catch (InterruptedException | RuntimeException | Error e) {
                fail(e);
            }
        });
    }

    private void write() throws InterruptedException {
        for (Child.Letter letter = feed.take(); letter != null; letter = feed.take()) {
            child.send(letter);
        }
    }

    private void read() {
        while (!ended.get()) {
            ShellMsg message = child.next("a heartbeat");
            switch (String.valueOf(message.getCommand())) {
                case "emit" -> emit(message);
                case "ack" -> settle(message, collector::ack);
                case "fail" -> settle(message, collector::fail);
                case "sync" -> feed.synced();
                default -> {} // As on Storm.
            }
        }
    }

    private void emit(ShellMsg message) {
        List<Tuple> anchors = new ArrayList<>();
        for (String id : requireNonNullElse(message.getAnchors(), List.<String>of())) {
            Tuple anchor = inputs.get(inputs.numberOf(id));
            if (anchor != null) {
                anchors.add(anchor);
            }
        }
        String stream = requireNonNullElse(message.getStream(), Utils.DEFAULT_STREAM_ID);
        if (message.getTask() != 0) {
            collector.emitDirect(Math.toIntExact(message.getTask()), stream, anchors, Child.valuesOf(message));
            return;
        }
        List<Integer> tasks = collector.emit(stream, anchors, Child.valuesOf(message));
        if (message.areTaskIdsNeeded()) {
            feed.reply(tasks);
        }
    }

    private void settle(ShellMsg message, Consumer<Tuple> verdict) {
        long number = inputs.numberOf(message.getId());
        Tuple input = inputs.remove(number);
        if (input != null) {
            verdict.accept(input);
        }
        feed.reached(number);
    }

    private void fail(Throwable error) {
        if (!ended.compareAndSet(false, true)) {
            return;
        }
        RuntimeException described = error instanceof ChildFailedException childs
                ? childs
                : child.reject("could not be served (" + error.getMessage() + ")", error);
        failure = described;
        LOG.error("{}", described.getMessage()); // A task that is held back throws only later.
        close();
    }
}
