package io.gale.state.checkpoint;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** Lets a task act on a round once it has come from every task upstream, and passes it on. The task's thread owns it. */
final class Barrier {
    private final OutputCollector collector;
    private final int upstreamTasks;

    /** In the order in which they began to arrive. */
    private final Map<Round, List<Tuple>> arriving = new LinkedHashMap<>();

    /** The copies of the rounds whose answers are still to come. Whichever thread answers removes them. */
    private final Queue<List<Tuple>> unanswered = new ConcurrentLinkedQueue<>();

    Barrier(TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        upstreamTasks = context.getThisSources().keySet().stream()
                .filter(source -> source.get_streamId().equals(CheckpointStream.ID))
                .mapToInt(source ->
                        context.getComponentTasks(source.get_componentId()).size())
                .sum();
    }

    /** Takes a tuple of the checkpoint stream. If it completes its round, the task is asked, and may answer later. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the failure too.
    void arrive(Tuple tuple, Function<Round, CompletableFuture<Boolean>> task) {
        Round round = Round.in(tuple);
        List<Tuple> copies = arriving.computeIfAbsent(round, unused -> new ArrayList<>());
        copies.add(tuple);
        if (copies.size() < upstreamTasks) {
            return;
        }
        abandonRoundsBefore(round);
        arriving.remove(round);
        CompletableFuture<Boolean> answer = task.apply(round);
        collector.emit(CheckpointStream.ID, copies, round.values());
        unanswered.add(copies);
        answer.whenComplete((agreed, failure) -> {
            unanswered.remove(copies);
            copies.forEach(failure == null && agreed ? collector::ack : collector::fail);
        });
    }

    /** Keeps the rounds that await the task's answer from timing out. */
    void renew() {
        unanswered.forEach(copies -> copies.forEach(collector::resetTimeout));
    }

    /** Every task sends its rounds in order, so what is missing of an earlier one is lost. */
    private void abandonRoundsBefore(Round round) {
        for (Round earlier : arriving.keySet().stream()
                .takeWhile(other -> !other.equals(round))
                .toList()) {
            requireNonNull(arriving.remove(earlier)).forEach(collector::fail);
        }
    }
}
