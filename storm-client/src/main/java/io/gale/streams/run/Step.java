package io.gale.streams.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** One operation inside a bolt. It hands its results to the steps after it by plain calls. */
public abstract class Step implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<Step> next = new ArrayList<>();

    Step() {}

    /** Makes another step a reader of this one's results, and returns it. */
    public final Step then(Step reader) {
        next.add(reader);
        return reader;
    }

    /** Takes one value of the type that the stream was declared with. */
    abstract void accept(Object value, Surroundings task);

    /** Hears that all of a window's values have come, and that the steps before it have finished. */
    void finishWindow(Surroundings task) {}

    final void forward(Object value, Surroundings task) {
        for (int i = 0; i < next.size(); i++) {
            next.get(i).accept(value, task);
        }
    }
}
