package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.numbersBelow;
import static io.gale.engine.Rig.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.topology.TaskLayout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AckingTest {
    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aTreeIsAckedWhenItsLastLeafIsAndFailedWhenAnyIs(int workers) {
        Source source = Source.tracked(3000);
        Step leaf = new Step((input, out) -> {
            if (input.getInteger(0) % 3 == 0) {
                out.fail(input);
            } else if (input.getInteger(0) % 3 == 1) {
                out.ack(input);
            }
        });
        rig.spout("source", source);
        rig.bolt("branch", Step.relaying(), 2).allGrouping("source");
        rig.bolt("leaf", leaf, 1).shuffleGrouping("branch");
        rig.start(workers);

        eventually(() -> assertThat(leaf.count).hasValue(6000));
        rig.settle();
        assertThat(source.failed).hasSize(1000).allMatch(n -> n % 3 == 0);
        assertThat(source.acked).hasSize(1000).allMatch(n -> n % 3 == 1);

        leaf.seen.stream().filter(tuple -> tuple.getInteger(0) % 3 == 2).forEach(leaf.collector::ack);
        eventually(() -> assertThat(source.acked).hasSize(2000).doesNotHaveDuplicates());
        rig.settle();
        assertThat(rig.statistics(TaskLayout.ACKER)).allMatch(acker -> acker.pending() == 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTupleWithSeveralAnchorsDecidesAllTheirTrees(boolean succeeds) {
        Source source = Source.tracked(10);
        List<Tuple> gathered = new ArrayList<>();
        Step join = new Step((input, out) -> {
            gathered.add(input);
            if (gathered.size() == 20) { // Two anchors in each tree.
                out.emit(gathered, new Values(0));
                gathered.forEach(out::ack);
            }
        });
        Step leaf = Step.holding();
        rig.spout("source", source);
        rig.bolt("branch", Step.relaying(), 2).allGrouping("source");
        rig.bolt("join", join, 1).globalGrouping("branch");
        rig.bolt("onward", Step.relaying(), 1).globalGrouping("join");
        rig.bolt("leaf", leaf, 1).globalGrouping("onward");
        rig.start(2);

        eventually(() -> assertThat(leaf.seen).hasSize(1));
        rig.settle();
        assertThat(source.acked).isEmpty();
        Tuple joined = leaf.seen.remove();
        assertThat(joined.getMessageId().getAnchors()).hasSize(10);

        Consumer<Tuple> verdict = succeeds ? leaf.collector::ack : leaf.collector::fail;
        verdict.accept(joined);
        eventually(() ->
                assertThat(sorted(succeeds ? source.acked : source.failed)).isEqualTo(numbersBelow(10)));
    }

    @Test
    void aTreeTimesOutNoSoonerThanTheTimeoutUnlessItIsRenewed() {
        Map<Integer, Long> emittedAt = new ConcurrentHashMap<>();
        Source source = new Source(2, (n, out) -> {
            emittedAt.put(n, System.nanoTime());
            out.emit(new Values(n), n);
        });
        Step holder = Step.holding();
        rig.conf.put(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 2);
        rig.spout("source", source);
        rig.bolt("holder", holder, 1).shuffleGrouping("source");
        rig.start(2);
        eventually(() -> assertThat(holder.seen).hasSize(2));
        Tuple renewed = holder.seen.remove();

        eventually(() -> {
            holder.collector.resetTimeout(renewed);
            assertThat(source.failed).containsExactly(1);
        });
        assertThat(Duration.ofNanos(System.nanoTime() - emittedAt.get(1)))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(2));

        holder.collector.ack(holder.seen.remove());
        holder.collector.ack(renewed);
        eventually(() -> assertThat(source.acked).containsExactly(0));
        rig.settle();
        assertThat(source.acked).containsExactly(0);
        assertThat(source.failed).containsExactly(1);
    }

    @Test
    void maxSpoutPendingOfOneLetsEachTupleFinishBeforeTheNext() {
        AtomicLong mostPending = new AtomicLong();
        Source source = new Source(500, (n, out) -> {
            out.emit(new Values(n), n);
            mostPending.accumulateAndGet(out.getPendingCount(), Math::max);
        });
        rig.conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 1);
        rig.spout("source", source);
        rig.bolt("relay", Step.relaying(), 1).shuffleGrouping("source");
        rig.bolt("sink", Step.acking(), 2).fieldsGrouping("relay", new Fields("n"));
        rig.start(2);

        eventually(() -> assertThat(List.copyOf(source.acked)).isEqualTo(numbersBelow(500)));
        assertThat(mostPending).hasValue(1);
    }

    @Test
    void withNoAckersTheSpoutIsAckedInsideItsEmit() {
        AtomicReference<Source> self = new AtomicReference<>();
        Queue<Boolean> ackedInside = new ConcurrentLinkedQueue<>();
        self.set(new Source(5, (n, out) -> {
            out.emit(new Values(n), n);
            ackedInside.add(self.get().acked.contains(n));
        }));
        rig.conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, 0);
        rig.spout("source", self.get());
        rig.bolt("sink", new Step((input, out) -> out.fail(input)), 1).shuffleGrouping("source");
        rig.start(1);

        eventually(() -> assertThat(ackedInside).hasSize(5).containsOnly(true));
        rig.settle();
        assertThat(self.get().failed).isEmpty();
    }

    @Test
    void aTupleThatNobodyHearsIsAcked() {
        Source source = Source.tracked(5);
        rig.spout("source", source);
        rig.start(2);

        eventually(() -> assertThat(sorted(source.acked)).isEqualTo(numbersBelow(5)));
    }

    @Test
    void untrackedTuplesSendTheAckersNothing() {
        Step sink = Step.acking();
        rig.spout("source", Source.untracked(100));
        rig.bolt("relay", Step.relaying(), 1).shuffleGrouping("source");
        rig.bolt("sink", sink, 1).shuffleGrouping("relay");
        rig.start(2);

        eventually(() -> assertThat(sink.count).hasValue(100));
        rig.settle();
        assertThat(rig.statistics(TaskLayout.ACKER))
                .hasSize(2)
                .allMatch(acker -> acker.inputs().isEmpty());
    }

    @Test
    void ackingTwiceAnchoringAfterTheAckAndAckingACopyDoNoHarm() {
        Source source = Source.tracked(100);
        Step careless = new Step((input, out) -> {
            out.ack(input);
            out.ack(input);
            out.emit(input, new Values(input.getValue(0)));
        });
        Step copier = new Step((input, out) -> {
            Tuple copy = new TupleImpl(input);
            out.emit(copy, new Values(input.getValue(0)));
            out.ack(copy);
        });
        Step last = Step.holding();
        rig.spout("source", source);
        rig.bolt("careless", careless, 1).shuffleGrouping("source");
        rig.bolt("sink", Step.acking(), 1).shuffleGrouping("careless");
        rig.bolt("copier", copier, 1).shuffleGrouping("source");
        rig.bolt("last", last, 1).shuffleGrouping("copier");
        rig.start(2);

        eventually(() -> assertThat(last.count).hasValue(100));
        rig.settle();
        assertThat(source.acked).isEmpty();
        last.seen.forEach(last.collector::ack);
        eventually(() -> assertThat(sorted(source.acked)).isEqualTo(numbersBelow(100)));
    }
}
