package org.apache.storm.task;

import static java.util.Objects.requireNonNull;

import io.gale.multilang.BoltChild;
import io.gale.multilang.ChildCommand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ShellComponent;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A bolt in another language. Each task runs a child process, and speaks the multilang protocol with it. Extend this
 * and implement {@code IRichBolt} to declare the output. A child that dies or hangs restarts the worker.
 */
public class ShellBolt implements IBolt {
    /** The stream of the tuples that a child must answer with {@code sync}. */
    public static final String HEARTBEAT_STREAM_ID = "__heartbeat";

    public static final Logger LOG = LoggerFactory.getLogger(ShellBolt.class);

    // The version and the names of the fields are Storm's, so that what its client serialized opens here.
    private static final long serialVersionUID = -339575186639193348L;

    private final String[] command;
    private Map<String, String> env = new HashMap<>();
    private boolean changeDirectory = true;

    private transient volatile @Nullable BoltChild child;

    /** Runs the component's command with its script as the one argument. */
    public ShellBolt(ShellComponent component) {
        this(component.get_execution_command(), component.get_script());
    }

    /** Takes the program and its arguments. No shell reads them. */
    public ShellBolt(String... command) {
        this.command = command.clone();
    }

    /** Sets variables that the child gets beside the worker's. */
    public ShellBolt setEnv(Map<String, String> env) {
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
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        child = new BoltChild(new ChildCommand(List.of(command), env, changeDirectory), topoConf, context, collector);
    }

    @Override
    public void execute(Tuple input) {
        requireNonNull(child, "A ShellBolt's prepare must call super.prepare").execute(input);
    }

    @Override
    public void cleanup() {
        BoltChild started = child;
        if (started != null) {
            started.close();
        }
    }
}
