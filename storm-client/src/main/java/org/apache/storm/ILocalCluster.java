package org.apache.storm;

import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** A cluster in this JVM, for tests and for trying a topology out. See {@link LocalCluster}. */
public interface ILocalCluster extends AutoCloseable {
    /** Submits a topology, and returns before its tasks have started. */
    ILocalTopology submitTopology(String topologyName, Map<String, Object> conf, StormTopology topology)
            throws TException;

    /** Submits a topology, which the options may leave inactive. */
    ILocalTopology submitTopologyWithOpts(
            String topologyName, Map<String, Object> conf, StormTopology topology, SubmitOptions submitOpts)
            throws TException;

    /** Deactivates a topology, and removes it once its message timeout has passed. Returns at once. */
    void killTopology(String topologyName) throws TException;

    /** Deactivates a topology, and removes it after the wait that the options give. Returns at once. */
    void killTopologyWithOpts(String name, KillOptions options) throws TException;

    /** Lets a topology's spouts emit. */
    void activate(String topologyName) throws TException;

    /** Stops a topology's spouts from being asked for tuples. */
    void deactivate(String topologyName) throws TException;

    /** Changes a topology's workers, executors or settings, losing no tuple. Returns at once. */
    void rebalance(String name, RebalanceOptions options) throws TException;

    /** Closes every task and stops the cluster. */
    void shutdown();

    /** Returns a topology's settings, as JSON. */
    String getTopologyConf(String id) throws TException;

    /** Returns a topology as it was submitted. */
    StormTopology getTopology(String id) throws TException;

    /** Returns the supervisors and topologies. */
    ClusterSummary getClusterInfo() throws TException;

    /** Returns a summary of each topology. */
    List<TopologySummary> getTopologySummaries() throws TException;

    /** Returns the summary of the topology with this name. */
    TopologySummary getTopologySummaryByName(String name) throws TException;

    /** Returns the summary of the topology with this id. */
    TopologySummary getTopologySummary(String id) throws TException;

    /** Returns the executors, statistics and errors of the topology with this id. */
    TopologyInfo getTopologyInfo(String id) throws TException;

    /** Returns the executors, statistics and errors of the topology with this name. */
    TopologyInfo getTopologyInfoByName(String name) throws TException;

    /** Like {@link #getTopologyInfo}, with as many errors as the options say. */
    TopologyInfo getTopologyInfoWithOpts(String id, GetInfoOptions options) throws TException;

    /** Like {@link #getTopologyInfoByName}, with as many errors as the options say. */
    TopologyInfo getTopologyInfoByNameWithOpts(String name, GetInfoOptions options) throws TException;

    /** Moves simulated time on one second at a time, and waits until the cluster is idle before and after each. */
    void advanceClusterTime(int secs) throws InterruptedException;

    /** Like {@link #advanceClusterTime(int)}, in steps of so many seconds. */
    void advanceClusterTime(int secs, int step) throws InterruptedException;

    /** Returns the id under which tracked topologies are counted, or null if the cluster tracks none. */
    @Nullable
    String getTrackedId();

    /** A submitted topology. Closing it kills it with no wait. */
    interface ILocalTopology extends AutoCloseable {}
}
