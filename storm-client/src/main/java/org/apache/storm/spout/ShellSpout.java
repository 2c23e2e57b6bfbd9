package org.apache.storm.spout;

import static java.util.Objects.requireNonNull;

import io.gale.multilang.ChildCommand;
import io.gale.multilang.SpoutChild;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ShellComponent;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A spout in another language. Each task runs a child process, and speaks the multilang protocol with it. Extend this
 * and implement {@code IRichSpout} to declare the output. A child that dies or hangs restarts the worker.
 */
public class ShellSpout implements ISpout {
    public static final Logger LOG = LoggerFactory.getLogger(ShellSpout.class);

    // The version and the names of the fields are Storm's, so that what its client serialized opens here.
    private static final long serialVersionUID = 5982357019665454L;

    private final String[] command;
    private Map<String, String> env = new HashMap<>();
    private boolean changeDirectory = true;

    private transient volatile @Nullable SpoutChild child;

    /** Runs the component's command with its script as the one argument. */
    public ShellSpout(ShellComponent component) {
        this(component.get_execution_command(), component.get_script());
    }

    /** Takes the program and its arguments. No shell reads them. */
    public ShellSpout(String... command) {
        this.command = command.clone();
    }

    /** Sets variables that the child gets beside the worker's. */
    public ShellSpout setEnv(Map<String, String> env) {
        this.env = env;
        return this;
    }

    /** Whether the child runs in the topology's {@code resources} folder, as it does by default. */
    public boolean shouldChangeChildCWD() {
        return changeDirectory;
    }

    /** With false, the child runs in the worker's own folder. */
    public void changeChildCWD(boolean changeDirectory) {
        this.changeDirectory = changeDirectory;
    }

    @Override
    public void open(Map<String, Object> topoConf, TopologyContext context, SpoutOutputCollector collector) {
        child = new SpoutChild(new ChildCommand(List.of(command), env, changeDirectory), topoConf, context, collector);
    }

    @Override
    public void close() {
        SpoutChild started = child;
        if (started != null) {
            started.close();
        }
    }

    @Override
    public void activate() {
        tell("activate", "");
    }

    @Override
    public void deactivate() {
        tell("deactivate", "");
    }

    @Override
    public void nextTuple() {
        tell("next", "");
    }

    @Override
    public void ack(Object msgId) {
        tell("ack", msgId);
    }

    @Override
    public void fail(Object msgId) {
        tell("fail", msgId);
    }

    private void tell(String verb, Object id) {
        requireNonNull(child, "A ShellSpout's open must call super.open").tell(verb, id);
    }
}
