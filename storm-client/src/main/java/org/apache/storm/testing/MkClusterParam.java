package org.apache.storm.testing;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cluster that {@code Testing.withLocalCluster} and its kin start. What is left null takes its default. */
public class MkClusterParam {
    private @Nullable Integer supervisors;
    private @Nullable Integer portsPerSupervisor;
    private @Nullable Map<String, Object> daemonConf;
    private @Nullable Boolean nimbusDaemon;

    public MkClusterParam() {}

    public @Nullable Integer getSupervisors() {
        return supervisors;
    }

    /** The default is 2. */
    public void setSupervisors(@Nullable Integer supervisors) {
        this.supervisors = supervisors;
    }

    public @Nullable Integer getPortsPerSupervisor() {
        return portsPerSupervisor;
    }

    /** The default is 3. */
    public void setPortsPerSupervisor(@Nullable Integer portsPerSupervisor) {
        this.portsPerSupervisor = portsPerSupervisor;
    }

    public @Nullable Map<String, Object> getDaemonConf() {
        return daemonConf;
    }

    /** Settings over those of storm.yaml. */
    public void setDaemonConf(@Nullable Map<String, Object> daemonConf) {
        this.daemonConf = daemonConf;
    }

    public @Nullable Boolean isNimbusDaemon() {
        return nimbusDaemon;
    }

    /** Whether Nimbus listens on a port. By default it does not. */
    public void setNimbusDaemon(@Nullable Boolean nimbusDaemon) {
        this.nimbusDaemon = nimbusDaemon;
    }
}
