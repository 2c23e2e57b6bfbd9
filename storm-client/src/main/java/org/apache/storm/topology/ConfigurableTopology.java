package org.apache.storm.topology;

import io.gale.config.ConfigException;
import io.gale.config.ConfigFiles;
import io.gale.config.Settings;
import java.io.FileNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;

/**
 * A base for a topology's main class that takes settings from the YAML files named by {@code -conf FILE} arguments. Call
 * {@link #start} from {@code main}.
 */
public abstract class ConfigurableTopology {
    protected Config conf = new Config();

    /** Loads the settings, then runs the topology with the other arguments. If that fails, so does this. */
    public static void start(ConfigurableTopology topology, String[] args) {
        int status;
        try {
            status = topology.run(topology.takeSettings(args));
        } catch (Exception e) {
            throw Utils.wrapInRuntime(e);
        }
        if (status != 0) {
            throw new IllegalStateException(topology.getClass().getName() + " ended with status " + status);
        }
    }

    /** Adds a file's settings to {@code conf}, and returns that. They may all stand under one key, {@code config}. */
    public static Config loadConf(String resource, Config conf) throws FileNotFoundException {
        Path file = Path.of(resource);
        if (!Files.exists(file)) {
            throw new FileNotFoundException("There is no settings file " + resource);
        }
        Map<String, Object> settings = ConfigFiles.read(file);
        conf.putAll(settings.keySet().equals(Set.of("config")) ? new Settings(settings).map("config") : settings);
        return conf;
    }

    /** The settings so far. */
    protected Config getConf() {
        return conf;
    }

    /** Builds and submits the topology; returns 0 if all went well. */
    protected abstract int run(String[] args) throws Exception;

    /** Submits under the name in {@code topology.name}, and returns 0. A refusal is thrown. */
    protected int submit(Config conf, TopologyBuilder builder) {
        String name = new Settings(conf)
                .optionalText(Config.TOPOLOGY_NAME)
                .orElseThrow(() -> new ConfigException(
                        "The setting " + Config.TOPOLOGY_NAME + " must give the topology its name"));
        return submit(name, conf, builder);
    }

    /** Submits under the given name, and returns 0. A refusal is thrown. */
    protected int submit(String name, Config conf, TopologyBuilder builder) {
        try {
            StormSubmitter.submitTopology(name, conf, builder.createTopology());
        } catch (TException e) {
            throw Utils.wrapInRuntime(e);
        }
        return 0;
    }

    private String[] takeSettings(String[] args) throws FileNotFoundException {
        List<String> others = new ArrayList<>();
        Iterator<String> remaining = List.of(args).iterator();
        while (remaining.hasNext()) {
            String argument = remaining.next();
            if (!argument.equals("-conf")) {
                others.add(argument);
            } else if (remaining.hasNext()) {
                loadConf(remaining.next(), conf);
            } else {
                throw new ConfigException("-conf needs the name of a settings file after it");
            }
        }
        return others.toArray(String[]::new);
    }
}
