package org.apache.storm.networktopography;

import java.util.List;
import java.util.Map;

/** Finds the racks of hosts. {@code storm.network.topography.plugin} names the class. */
public interface DNSToSwitchMapping {
    /** The rack of a host that is in no other. */
    String DEFAULT_RACK = "/default-rack";

    /** Returns the rack of each host. It is asked before every round of scheduling, so it should be quick. */
    Map<String, String> resolve(List<String> names);
}
