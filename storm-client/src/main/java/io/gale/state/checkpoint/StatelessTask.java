package io.gale.state.checkpoint;

import java.util.concurrent.CompletableFuture;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** The part in checkpoints of a bolt that has no state. */
public final class StatelessTask {
    private final Barrier barrier;
    private final OutputCollector collector;
    private boolean initialized;

    public StatelessTask(TopologyContext context, OutputCollector engine) {
        barrier = new Barrier(context, engine);
        collector = new AnchoredCollector(engine);
    }

    /** The collector for the bolt. */
    public OutputCollector collector() {
        return collector;
    }

    /** Takes a tuple of the checkpoint stream. */
    public void checkpoint(Tuple tuple) {
        barrier.arrive(tuple, round -> CompletableFuture.completedFuture(answer(round)));
    }

    /** Tuples may have died with this task's predecessor. Refusing has the others undo what will be replayed. */
    private boolean answer(Round round) {
        initialized |= round.step() == Step.INITSTATE || round.step() == Step.RECOVER;
        return initialized || !round.step().isVote();
    }
}
