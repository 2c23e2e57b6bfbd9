package io.gale.trident.run;

import io.gale.trident.row.BatchTags;
import java.util.Arrays;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** One task's end of a {@link Route}. */
final class Outlet {
    private final Route route;
    private final String endStream;
    private final OutputCollector collector;
    private final List<Integer> targets;
    private final int firstTarget;
    private final int ownIndex;

    /** An emit copies its values, so one list serves for all. */
    private final Object[] values;

    private final List<Object> tuple;

    Outlet(Route route, TopologyContext context, OutputCollector collector) {
        this.route = route;
        this.collector = collector;
        endStream = Messages.endOf(route.stream());
        targets = context.getComponentTasks(route.target());
        firstTarget = targets.get(0);
        ownIndex = context.getThisTaskIndex();
        values = new Object[1 + route.fields().size()];
        tuple = Arrays.asList(values);
    }

    Shipment begin(long tag, IBatchID batch) {
        int chosen = switch (route.aim()) {
            case GROUPING -> -1;
            case SAME_INDEX -> ownIndex % targets.size();
            case BY_BATCH -> BatchTags.partitionOf(batch, targets.size());
        };
        return new Shipment(tag, chosen);
    }

    /** The rows that this task sends for one try at a batch. */
    final class Shipment {
        private final Object tag;
        private final int chosen;
        private final long[] counts = new long[targets.size()];

        private Shipment(long tag, int chosen) {
            this.tag = tag;
            this.chosen = chosen;
        }

        void send(Object[] row) {
            values[0] = tag;
            System.arraycopy(row, 0, values, 1, row.length);
            if (chosen >= 0) {
                collector.emitDirect(firstTarget + chosen, route.stream(), tuple);
                counts[chosen]++;
                return;
            }
            List<Integer> receivers = collector.emit(route.stream(), tuple);
            for (int i = 0; i < receivers.size(); i++) {
                counts[receivers.get(i) - firstTarget]++;
            }
        }

        /** Tells every receiver how many rows it should have had. */
        void end(Tuple anchor, long oldest) {
            for (int i = 0; i < counts.length; i++) {
                collector.emitDirect(firstTarget + i, endStream, anchor, new Values(tag, oldest, counts[i]));
            }
        }
    }
}
