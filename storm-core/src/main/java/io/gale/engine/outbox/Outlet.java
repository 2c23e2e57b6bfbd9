package io.gale.engine.outbox;

import io.gale.engine.graph.Graph;
import io.gale.engine.grouping.Grouper;
import io.gale.engine.grouping.Groupers;
import io.gale.engine.stats.Meters;
import io.gale.engine.stats.OutputMeter;
import io.gale.engine.tuple.Origin;
import java.util.List;
import org.apache.storm.generated.GlobalStreamId;

/** One output stream of one executor, with its subscribers resolved ahead of the first tuple. */
public final class Outlet {
    final Grouper[] groupers;
    final List<Graph.Subscription> subscribers;
    final boolean hasDirectSubscriber;
    final int arity;
    boolean arityReported;

    private final Origin[] origins;
    private final int firstTask;
    private final OutputMeter meter;

    /** Takes this stream's origin in each of the executor's tasks, in order. */
    Outlet(List<Origin> origins, Graph graph, Groupers factory, Meters meters) {
        Origin first = origins.get(0);
        GlobalStreamId id = new GlobalStreamId(first.component(), first.stream());
        this.origins = origins.toArray(Origin[]::new);
        firstTask = first.task();
        arity = first.fields().size();
        meter = meters.output(first.stream());
        subscribers = graph.subscribers(id);
        groupers = subscribers.stream()
                .filter(subscriber -> !subscriber.grouping().is_set_direct())
                .map(subscriber -> factory.create(id, subscriber.grouping(), subscriber.tasks()))
                .toArray(Grouper[]::new);
        hasDirectSubscriber = groupers.length < subscribers.size();
    }

    public Origin origin(int task) {
        return origins[task - firstTask];
    }

    public OutputMeter meter() {
        return meter;
    }

    @Override
    public String toString() {
        return "stream '" + origins[0].stream() + "' of component '" + origins[0].component() + "'";
    }
}
