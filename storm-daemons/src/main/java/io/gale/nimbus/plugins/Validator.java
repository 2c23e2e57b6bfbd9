package io.gale.nimbus.plugins;

import io.gale.config.ConfigException;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.nimbus.DefaultTopologyValidator;
import org.apache.storm.nimbus.ITopologyValidator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator's {@link ITopologyValidator}. It runs on the thread of the submit that it judges. */
public final class Validator {
    private static final String KEY = "nimbus.topology.validator";
    private static final Logger LOG = LoggerFactory.getLogger(Validator.class);

    private final ITopologyValidator plugin;

    /** Prepares it, and throws {@link ConfigException} if that fails. */
    public Validator(Map<String, Object> conf) {
        plugin = Plugins.prepared(
                KEY,
                new Settings(conf).text(KEY, DefaultTopologyValidator.class.getName()),
                ITopologyValidator.class,
                validator -> validator.prepare(new HashMap<>(conf)));
    }

    /** A validator that breaks has not agreed, so the topology is refused. */
    public void validate(String name, Map<String, Object> submittedConf, StormTopology topology)
            throws InvalidTopologyException {
        try {
            plugin.validate(name, submittedConf, topology);
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The validator failed on {}", name, e);
            throw new InvalidTopologyException(
                    "The cluster's validator " + plugin.getClass().getName() + " (" + KEY + ") failed: " + e);
        }
    }
}
