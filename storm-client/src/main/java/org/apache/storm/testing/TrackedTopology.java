package org.apache.storm.testing;

import io.gale.testing.ComponentObjects;
import io.gale.testing.Crashes;
import io.gale.testing.Deadline;
import io.gale.testing.Track;
import org.apache.storm.ILocalCluster;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.IBolt;
import org.apache.storm.topology.IRichSpout;

/** A topology whose tuples are counted, so that a test can feed it and then wait until all that follows is over. */
public class TrackedTopology {
    private final StormTopology topology;
    private final ILocalCluster cluster;
    private final Track track;
    private final Crashes crashes;
    private int awaitedEmits;

    /** Makes a tracked copy of the topology, for a cluster that was built {@code withTracked}. */
    public TrackedTopology(StormTopology origTopo, ILocalCluster cluster) {
        String id = cluster.getTrackedId();
        if (id == null) {
            throw new IllegalArgumentException(
                    "This cluster tracks nothing. Build it with new LocalCluster.Builder().withTracked().");
        }
        this.cluster = cluster;
        track = Track.of(id);
        crashes = new Crashes(cluster);
        awaitedEmits = track.spoutEmitted();
        topology = origTopo.deepCopy();
        topology.get_spouts().forEach((name, spec) -> {
            IRichSpout spout = (IRichSpout) ComponentObjects.read(name, spec.get_spout_object());
            spec.set_spout_object(ComponentObjects.write(new SpoutTracker(spout, id)));
        });
        topology.get_bolts().forEach((name, spec) -> {
            IBolt bolt = (IBolt) ComponentObjects.read(name, spec.get_bolt_object());
            spec.set_bolt_object(ComponentObjects.write(new NonRichBoltTracker(bolt, id)));
        });
    }

    /** The copy, which is the one to submit. */
    public StormTopology getTopology() {
        return topology;
    }

    public ILocalCluster getCluster() {
        return cluster;
    }

    /** Like {@link #trackedWait(int, int)}, for one tuple and with the default timeout. */
    public void trackedWait() {
        trackedWait(1);
    }

    /** Like {@link #trackedWait(int, int)}, with the default timeout. */
    public void trackedWait(int amt) {
        trackedWait(amt, Deadline.DEFAULT_MILLIS);
    }

    /**
     * Waits until the spouts have emitted so many more tuples than were waited for before, the bolts have executed all
     * that follows, and the spouts have heard of any acks and fails.
     *
     * @throws AssertionError at the timeout, or when a spout or bolt throws
     */
    public void trackedWait(int amt, int timeoutMs) {
        int target = awaitedEmits + amt;
        Deadline deadline = new Deadline(timeoutMs);
        try {
            while (track.spoutEmitted() < target) {
                crashes.check();
                deadline.pause(() -> "spouts to emit " + target + " tuples in all. So far: " + track);
            }
            crashes.awaitIdle(cluster, deadline);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        awaitedEmits = target;
    }

    /** The cluster's count of {@code spout-emitted}, {@code transferred} or {@code processed} tuples. */
    public int globalAmt(String key) {
        return track.amount(key);
    }
}
