package io.gale.multilang;

import static java.util.Objects.requireNonNull;
import static org.apache.storm.Config.TOPOLOGY_MULTILANG_LOG_HANDLER;
import static org.apache.storm.Config.TOPOLOGY_SUBPROCESS_TIMEOUT_SECS;

import io.gale.config.Plugins;
import io.gale.config.Settings;
import io.gale.task.DaemonThreads;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.storm.metric.api.rpc.IShellMetric;
import org.apache.storm.multilang.ShellMsg;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.DefaultShellLogHandler;
import org.apache.storm.utils.ShellLogHandler;
import org.apache.storm.utils.ShellProcess;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the children of spouts and of bolts have in common: their start, their remarks, and the ways that they end. */
final class Child {
    private static final Logger LOG = LoggerFactory.getLogger(Child.class);

    private final ChildCommand command;
    private final TopologyContext context;
    private final IErrorReporter errors;
    private final ShellProcess process;
    private final ShellLogHandler logHandler;
    private final int timeoutSecs;
    private final Watchdog watchdog;

    /** A write to the child. */
    interface Letter {
        void writeTo(ShellProcess process) throws IOException;
    }

    private Child(ChildCommand command, Settings settings, TopologyContext context, IErrorReporter errors) {
        this.command = command;
        this.context = context;
        this.errors = errors;
        logHandler = Plugins.create(
                TOPOLOGY_MULTILANG_LOG_HANDLER,
                settings.text(TOPOLOGY_MULTILANG_LOG_HANDLER, DefaultShellLogHandler.class.getName()),
                ShellLogHandler.class);
        timeoutSecs = settings.integer(
                TOPOLOGY_SUBPROCESS_TIMEOUT_SECS, settings.integer("supervisor.worker.timeout.secs", 30));
        process = new ShellProcess(command.words().toArray(String[]::new));
        process.setEnv(command.variables());
        watchdog = new Watchdog(threadName("watchdog"), process::destroy);
    }

    /** Returns once the child has answered the handshake. */
    static Child start(
            Class<?> owner,
            ChildCommand command,
            Map<String, Object> conf,
            TopologyContext context,
            IErrorReporter errors) {
        Settings settings = new Settings(conf);
        Child child = new Child(command, settings, context, errors);
        try {
            // It may load much before it answers, so it gets as long as a worker does.
            child.shakeHands(
                    conf, Math.max(child.timeoutSecs, settings.integer("supervisor.worker.start.timeout.secs", 120)));
            child.logHandler.setUpContext(owner, child.process, context);
        } catch (RuntimeException | Error e) {
            child.close();
            throw e;
        }
        LOG.info("{} has started", child);
        return child;
    }

    /** The values of an emit, which a child may leave out for a stream without fields. */
    static List<Object> valuesOf(ShellMsg emit) {
        return emit.getTuple() == null ? new ArrayList<>() : emit.getTuple();
    }

    int timeoutSecs() {
        return timeoutSecs;
    }

    String threadName(String role) {
        return context.getThisComponentId() + "-" + context.getThisTaskId() + "-shell-" + role;
    }

    /**
     * Waits for the next message that is not a log line, an error or a metric. Those it takes care of.
     *
     * @param asked what the child has to answer, to be named if it does not
     */
    ShellMsg next(String asked) {
        while (true) {
            ShellMsg message = read(asked);
            switch (String.valueOf(message.getCommand())) {
                case "log" -> logHandler.log(message);
                case "error" -> errors.reportError(new Exception("Shell Process Exception: " + message.getMsg()));
                case "metrics" -> updateMetric(message);
                default -> {
                    return message;
                }
            }
        }
    }

    /** A broken pipe is no error here: {@link #next} has yet to read the child's last words, and then finds its end. */
    void send(Letter letter) {
        try {
            letter.writeTo(process);
        } catch (IOException e) {
            LOG.debug("{} no longer reads", this, e);
        }
    }

    /** Sends from the thread that also reads, which would otherwise wait for ever on a child that does not. */
    void sendInTime(Letter letter) {
        watchdog.beginWait(timeoutSecs);
        try {
            send(letter);
        } finally {
            watchdog.endWait();
        }
    }

    /** Ends the child because of something that it sent, and returns the exception that says so. */
    ChildFailedException reject(String what, @Nullable Throwable cause) {
        process.destroy();
        return failure(what + ", and was ended", cause);
    }

    void close() {
        watchdog.stop();
        process.destroy();
        if (context.getPIDDir() != null) {
            // A task may move while its worker runs on, and the child's note of its pid would stay.
            new File(context.getPIDDir(), String.valueOf(process.getPid())).delete();
        }
    }

    @Override
    public String toString() {
        return "The child of task " + context.getThisTaskId() + " of '" + context.getThisComponentId() + "' ("
                + String.join(" ", command.words()) + (process.getPid() == null ? "" : ", pid " + process.getPid())
                + ")";
    }

    /** On another thread, because a read from a pipe cannot be interrupted when the topology is killed meanwhile. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the failure too.
    private void shakeHands(Map<String, Object> conf, int limitSecs) {
        CompletableFuture<Number> answer = CompletableFuture.supplyAsync(
                () -> process.launch(conf, context, command.inResources()),
                launch -> DaemonThreads.start(threadName("handshake"), launch));
        watchdog.beginWait(limitSecs);
        try {
            answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof UncheckedIOException broken
                    ? lost(requireNonNull(broken.getCause()), "the handshake")
                    : reject("failed in the handshake", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            answer.whenComplete((pid, failure) -> close()); // It may not even have been started yet.
            throw new ChildFailedException(this + " was stopped in the handshake", e);
        } finally {
            watchdog.endWait();
        }
    }

    private ShellMsg read(String asked) {
        watchdog.beginWait(timeoutSecs);
        try {
            return process.readShellMsg();
        } catch (IOException e) {
            throw lost(e, asked);
        } catch (UncheckedIOException e) {
            throw lost(requireNonNull(e.getCause()), asked);
        } finally {
            watchdog.endWait();
        }
    }

    private void updateMetric(ShellMsg message) {
        String name = String.valueOf(message.getMetricName());
        if (context.getRegisteredMetricByName(name) instanceof IShellMetric metric) {
            metric.updateMetricFromRPC(message.getMetricParams());
        } else {
            errors.reportError(new IllegalArgumentException(this + " updates the metric '" + name
                    + "'. Register an IShellMetric of that name in prepare or open, before the call of super."));
        }
    }

    private ChildFailedException lost(IOException problem, String asked) {
        if (process.getPid() == null) {
            return failure("cannot be started: " + problem.getMessage(), problem);
        }
        if (watchdog.expiredAfterSecs() > 0) {
            return failure(
                    "did not answer " + asked + " in " + watchdog.expiredAfterSecs() + " s ("
                            + TOPOLOGY_SUBPROCESS_TIMEOUT_SECS + "), and was ended",
                    null);
        }
        return process.awaitExitCode() >= 0
                ? failure("exited", null)
                : reject("broke the protocol (" + problem.getMessage() + ")", problem);
    }

    private ChildFailedException failure(String what, @Nullable Throwable cause) {
        int code = process.awaitExitCode();
        String tail = process.getErrorsString();
        return new ChildFailedException(
                this + " " + what + (code < 0 ? "" : " with code " + code) + "."
                        + (tail.isBlank() ? "" : " Its last lines on stderr:\n" + tail),
                cause);
    }
}
