package org.apache.storm.trident.windowing;

import java.util.Map;

/** Keeps windows in their task's memory. */
public class InMemoryWindowsStoreFactory implements WindowsStoreFactory {
    private static final long serialVersionUID = 1L;

    @Override
    public WindowsStore create(Map<String, Object> topoConf) {
        return new InMemoryWindowsStore();
    }
}
