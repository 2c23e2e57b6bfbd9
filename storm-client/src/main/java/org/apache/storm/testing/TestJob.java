package org.apache.storm.testing;

import org.apache.storm.ILocalCluster;

/** The body of a test that is given a cluster. */
public interface TestJob {
    /** Runs the test. The cluster is closed afterwards. */
    void run(ILocalCluster cluster) throws Exception;
}
