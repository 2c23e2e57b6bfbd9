package org.apache.storm;

import org.apache.storm.daemon.Shutdownable;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.generated.DistributedRPCInvocations;

/** A DRPC server inside this JVM. See {@link LocalDRPC}. */
public interface ILocalDRPC extends DistributedRPC.Iface, DistributedRPCInvocations.Iface, Shutdownable, AutoCloseable {
    /** Returns the name by which spouts and bolts in this JVM find the server. */
    String getServiceId();

    /** Does the same as {@link #close()}. */
    @Override
    void shutdown();
}
