package org.apache.storm.testing;

import static java.util.Objects.requireNonNullElse;

import io.gale.testing.Deadline;
import java.util.Map;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;

/** How {@code Testing.completeTopology} runs a topology. A setter that is given null restores the default. */
public class CompleteTopologyParam {
    private MockedSources mockedSources = new MockedSources();
    private Map<String, Object> conf = new Config();
    private boolean cleanupState = true;
    private @Nullable String topologyName;
    private int timeoutMs = Deadline.DEFAULT_MILLIS;

    public CompleteTopologyParam() {}

    public MockedSources getMockedSources() {
        return mockedSources;
    }

    /** The spouts to replace. By default there are none. */
    public void setMockedSources(@Nullable MockedSources mockedSources) {
        this.mockedSources = requireNonNullElse(mockedSources, new MockedSources());
    }

    public Map<String, Object> getStormConf() {
        return conf;
    }

    /** The topology's settings. */
    public void setStormConf(@Nullable Map<String, Object> topoConf) {
        conf = requireNonNullElse(topoConf, new Config());
    }

    public boolean getCleanupState() {
        return cleanupState;
    }

    /** Whether {@link CompletableSpout#clean} is called at the end, as it is by default. */
    public void setCleanupState(@Nullable Boolean cleanupState) {
        this.cleanupState = requireNonNullElse(cleanupState, true);
    }

    public @Nullable String getTopologyName() {
        return topologyName;
    }

    /** By default the name is made up. */
    public void setTopologyName(@Nullable String topologyName) {
        this.topologyName = topologyName;
    }

    public Integer getTimeoutMs() {
        return timeoutMs;
    }

    /** How long the topology has to finish, by the real clock. The default is {@code Testing.TEST_TIMEOUT_MS}. */
    public void setTimeoutMs(@Nullable Integer timeoutMs) {
        this.timeoutMs = requireNonNullElse(timeoutMs, Deadline.DEFAULT_MILLIS);
    }
}
