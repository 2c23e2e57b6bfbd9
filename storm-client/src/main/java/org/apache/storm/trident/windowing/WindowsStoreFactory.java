package org.apache.storm.trident.windowing;

import java.io.Serializable;
import java.util.Map;

/** Makes the store of a window. */
public interface WindowsStoreFactory extends Serializable {
    /** Called once for each window in each task. */
    WindowsStore create(Map<String, Object> topoConf);
}
