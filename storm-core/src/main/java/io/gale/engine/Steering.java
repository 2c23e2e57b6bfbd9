package io.gale.engine;

import java.util.Map;

/** What the control plane may tell a running {@link Engine}. Each call is thread-safe and may be repeated. */
public interface Steering {
    /** Lets the spouts run, or stops them. */
    void setActive(boolean active);

    /** Gets ready for a coming placement. */
    void prepare(Placement next);

    /** Lets the topology drain. */
    void pause();

    /** Switches to a placement, if it is newer. */
    void place(Placement next);

    /** Ends a pause, and calls off a placement that was only prepared. */
    void resume();

    /** Changes the topology's settings. */
    void reconfigure(Map<String, Object> topologyConf);
}
