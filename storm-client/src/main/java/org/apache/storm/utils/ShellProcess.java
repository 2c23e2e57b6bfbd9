package org.apache.storm.utils;

import static java.util.Objects.requireNonNull;

import io.gale.config.Plugins;
import io.gale.config.Settings;
import io.gale.multilang.Subprocess;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.multilang.BoltMsg;
import org.apache.storm.multilang.ISerializer;
import org.apache.storm.multilang.JsonSerializer;
import org.apache.storm.multilang.NoOutputException;
import org.apache.storm.multilang.ShellMsg;
import org.apache.storm.multilang.SpoutMsg;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A child process that speaks the multilang protocol. Its standard error goes to the log, line by line. */
public class ShellProcess implements Serializable {
    public static final Logger LOG = LoggerFactory.getLogger(ShellProcess.class);

    private static final long serialVersionUID = -4714941526486646580L;

    private final String[] command;
    private Map<String, String> env = new HashMap<>();

    // Set by launch. Another thread may end the child while that still waits for its answer.
    private transient volatile @Nullable Subprocess subprocess;
    private transient volatile @Nullable ISerializer serializer;
    private transient volatile @Nullable String componentName;
    private transient volatile @Nullable Number pid;

    /** Takes the program and its arguments. No shell reads them. */
    public ShellProcess(String[] command) {
        this.command = command.clone();
    }

    /** Sets variables that the child gets beside this process's. */
    public void setEnv(Map<String, String> env) {
        this.env = env;
    }

    /** Starts the child in the topology's {@code resources} folder, and returns its pid once it has answered. */
    public Number launch(Map<String, Object> conf, TopologyContext context) {
        return launch(conf, context, true);
    }

    /**
     * Starts the child, and returns its pid once it has answered.
     *
     * @param changeDirectory whether it runs in the topology's {@code resources} folder, or in the worker's own
     * @throws UncheckedIOException if it cannot be started, or does not answer as it should
     */
    public Number launch(Map<String, Object> conf, TopologyContext context, boolean changeDirectory) {
        String key = Config.TOPOLOGY_MULTILANG_SERIALIZER;
        ISerializer encoding =
                Plugins.create(key, new Settings(conf).text(key, JsonSerializer.class.getName()), ISerializer.class);
        String component = context.getThisComponentId();
        int task = context.getThisTaskId();
        componentName = component;
        serializer = encoding;
        try {
            Subprocess started = new Subprocess(
                    List.of(command),
                    env,
                    changeDirectory ? new File(context.getCodeDir()) : null,
                    line -> LOG.info("The child of task {} of '{}' wrote to stderr: {}", task, component, line));
            subprocess = started;
            pid = started.pid();
            encoding.initialize(started.input(), started.output());
            Number answer = encoding.connect(conf, context);
            pid = answer;
            return answer;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (NoOutputException e) {
            throw ended(e);
        }
    }

    /** Ends the child and all that it has started. */
    public void destroy() {
        Subprocess started = subprocess;
        if (started != null) {
            started.end();
        }
    }

    /**
     * Waits for the child's next message.
     *
     * @throws UncheckedIOException if its output has ended
     */
    public ShellMsg readShellMsg() throws IOException {
        try {
            return launched().readShellMsg();
        } catch (NoOutputException e) {
            throw ended(e);
        }
    }

    /** Sends a tuple or a heartbeat. */
    public void writeBoltMsg(BoltMsg msg) throws IOException {
        launched().writeBoltMsg(msg);
    }

    /** Sends a spout's command. */
    public void writeSpoutMsg(SpoutMsg msg) throws IOException {
        launched().writeSpoutMsg(msg);
    }

    /** Tells the child which tasks its emit went to. */
    public void writeTaskIds(List<Integer> taskIds) throws IOException {
        launched().writeTaskIds(taskIds);
    }

    /** The last lines of the child's standard error. */
    public String getErrorsString() {
        Subprocess started = subprocess;
        return started == null ? "" : started.errorTail();
    }

    /** The child's pid, or null if it has not been started. */
    public @Nullable Number getPid() {
        return pid;
    }

    /** The component that launched it. */
    public @Nullable String getComponentName() {
        return componentName;
    }

    /** The child's exit code, or -1 unless it has exited. */
    public int getExitCode() {
        Subprocess started = subprocess;
        return started == null ? -1 : started.exitCode().orElse(-1);
    }

    /** Gives a child that seems to be ending a few seconds to do so, and then returns {@link #getExitCode()}. */
    public int awaitExitCode() {
        Subprocess started = subprocess;
        if (started != null) {
            started.awaitExit();
        }
        return getExitCode();
    }

    /** Its pid and component, for a log line. */
    public String getProcessInfoString() {
        return "pid:" + pid + ", name:" + componentName;
    }

    /** Its exit code and last errors, for a log line. */
    public String getProcessTerminationInfoString() {
        return " exitCode:" + getExitCode() + ", errorString:" + getErrorsString() + " ";
    }

    private ISerializer launched() {
        return requireNonNull(serializer, "The child has not been launched");
    }

    private static UncheckedIOException ended(NoOutputException e) {
        return new UncheckedIOException(e.getMessage(), new IOException("its standard output has ended", e));
    }
}
