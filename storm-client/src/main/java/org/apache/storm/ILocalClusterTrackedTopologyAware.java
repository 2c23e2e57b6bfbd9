package org.apache.storm;

import java.util.Map;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.testing.TrackedTopology;
import org.apache.storm.thrift.TException;

/** A local cluster that takes a {@link TrackedTopology} as it is. */
public interface ILocalClusterTrackedTopologyAware extends ILocalCluster {
    /** Submits the tracked topology, and returns before its tasks have started. */
    ILocalTopology submitTopology(String topologyName, Map<String, Object> conf, TrackedTopology topology)
            throws TException;

    /** Submits the tracked topology, which the options may leave inactive. */
    ILocalTopology submitTopologyWithOpts(
            String topologyName, Map<String, Object> conf, TrackedTopology topology, SubmitOptions submitOpts)
            throws TException;
}
