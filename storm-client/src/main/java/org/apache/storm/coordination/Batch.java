package org.apache.storm.coordination;

import io.gale.drpc.Wiring;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** One task's account of one batch. Its {@link Coordinator} guards it until it is closing. */
final class Batch extends CoordinatedBolt.TrackingInfo {
    final Object id;

    /** False in a task that the id stream passes over. Such a task only takes the reports and lets go. */
    final boolean finishesHere;

    /** The reports and the id tuple. They keep the tuple tree open until the batch is over. */
    final List<Tuple> held = new ArrayList<>();

    /** Tuples emitted, for each of the shape's tasks to report to. */
    final int[] sent;

    /** Null unless the batch has failed. Opens when its tuples may be failed: after a caller has the reason. */
    @Nullable
    Gate failure;

    boolean hadInput;
    boolean closing;

    private final BatchShape shape;
    private boolean awaitsId;

    Batch(Object id, BatchShape shape) {
        this.id = id;
        this.shape = shape;
        this.finishesHere = shape.finishesHere().test(id);
        this.awaitsId = finishesHere && shape.awaitsId();
        this.sent = new int[shape.reportTo().size()];
    }

    void addInput(Tuple input) {
        hadInput = true;
        inProgress++;
        if (shape.sources().contains(input.getSourceComponent())) {
            missing--;
        }
    }

    void addReport(Tuple report) {
        held.add(report);
        reports++;
        int count = Wiring.countOf(report);
        if (count != Wiring.FAILED) {
            missing += count;
        } else if (failure == null) {
            fail().open(); // the task that failed it has told the caller
        }
    }

    void addId(Tuple idTuple) {
        held.add(idTuple);
        awaitsId = false;
    }

    Gate fail() {
        if (failure == null) {
            failure = new Gate();
        }
        return failure;
    }

    void countSent(List<Integer> tasks) {
        for (Integer task : tasks) {
            int index = Collections.binarySearch(shape.reportTo(), task);
            if (index >= 0) {
                sent[index]++;
            }
        }
    }

    /** Returns true once: when nothing more is to come and nothing is in progress. */
    boolean startClosing() {
        boolean complete = reports >= shape.reportsDue() && !awaitsId && inProgress <= 0;
        boolean now = !closing && complete && (missing <= 0 || failure != null);
        closing |= now;
        return now;
    }
}
