package org.apache.storm.networktopography;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts every host in {@link #DEFAULT_RACK}. */
public final class DefaultRackDNSToSwitchMapping implements DNSToSwitchMapping {
    public DefaultRackDNSToSwitchMapping() {}

    @Override
    public Map<String, String> resolve(List<String> names) {
        Map<String, String> racks = new HashMap<>();
        names.forEach(host -> racks.put(host, DEFAULT_RACK));
        return racks;
    }
}
