package org.apache.storm.topology;

import java.io.Serializable;
import org.apache.storm.state.State;

/** What Storm's own client wraps a bolt with persistent windows in. It is read as Gale's wrapper. */
final class PersistentWindowedBoltExecutor<T extends State> implements Serializable {
    private static final long serialVersionUID = -2273071391989310018L;

    private final IStatefulWindowedBolt<T> statefulWindowedBolt;

    PersistentWindowedBoltExecutor(IStatefulWindowedBolt<T> bolt) {
        statefulWindowedBolt = bolt;
    }

    private Object readResolve() {
        return new StatefulWindowedBoltExecutor<>(statefulWindowedBolt);
    }
}
