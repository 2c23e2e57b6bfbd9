package org.apache.storm.grouping;

/** How loaded a task and the way to it are, each from 0 (idle) to 1 (full). */
public class Load {
    private final boolean hasMetrics;
    private final double boltLoad;
    private final double connectionLoad;

    public Load(boolean hasMetrics, double boltLoad, double connectionLoad) {
        this.hasMetrics = hasMetrics;
        this.boltLoad = boltLoad;
        this.connectionLoad = connectionLoad;
    }

    /** Whether the loads were measured. */
    public boolean hasMetrics() {
        return hasMetrics;
    }

    /** How full the task's inbox is. */
    public double getBoltLoad() {
        return boltLoad;
    }

    /** How full the connection to the task's worker is. */
    public double getConnectionLoad() {
        return connectionLoad;
    }

    /** The greater of the two, or 1 if they were not measured. */
    public double getLoad() {
        return hasMetrics ? Math.max(boltLoad, connectionLoad) : 1.0;
    }

    @Override
    public String toString() {
        return "[:load " + boltLoad + " " + connectionLoad + "]";
    }
}
