package org.apache.storm.grouping;

/** A grouping that is told how loaded its targets are. */
public interface LoadAwareCustomStreamGrouping extends CustomStreamGrouping {
    /** Called from time to time with the latest loads. */
    void refreshLoad(LoadMapping loadMapping);
}
