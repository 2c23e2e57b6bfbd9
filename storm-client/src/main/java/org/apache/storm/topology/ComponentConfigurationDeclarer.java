package org.apache.storm.topology;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives one component settings of its own. */
@SuppressWarnings("rawtypes") // Storm's signature
public interface ComponentConfigurationDeclarer<T extends ComponentConfigurationDeclarer> extends ResourceDeclarer<T> {
    /** Adds settings, replacing those with the same keys. */
    T addConfigurations(@Nullable Map<String, Object> conf);

    /** The component's settings so far. */
    Map<String, Object> getComponentConfiguration();

    /** Adds one setting. */
    T addConfiguration(String config, @Nullable Object value);

    /** Whether to log each of the component's tuples. */
    T setDebug(boolean debug);

    /** Caps the number of tasks. */
    T setMaxTaskParallelism(@Nullable Number limit);

    /** Caps the tracked tuples that each spout task may have open. */
    T setMaxSpoutPending(@Nullable Number limit);

    /** Sets the number of tasks, which is the most executors that a rebalance can give the component. */
    T setNumTasks(@Nullable Number count);

    /** States how much of each named resource an executor needs. */
    T addResources(@Nullable Map<String, Double> resources);

    /** States how much of a named resource an executor needs. */
    T addResource(String resourceName, Number resourceValue);
}
