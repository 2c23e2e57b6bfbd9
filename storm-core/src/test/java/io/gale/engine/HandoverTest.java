package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.numbersBelow;
import static io.gale.engine.Rig.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.topology.TaskLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.Config;
import org.apache.storm.tuple.Fields;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HandoverTest {
    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({"1, true, true", "2, false, true", "3, true, false", "4, false, false"})
    void randomReshapesUnderLoadLoseAndRepeatNothing(long seed, boolean tracked, boolean drain) {
        Random random = new Random(seed);
        Source source = tracked ? Source.tracked(0) : Source.untracked(0);
        Step sink = new Step((input, out) -> {
            if (input.getInteger(0) % 16 == 0) {
                LockSupport.parkNanos(100_000); // Keeps the queues full.
            }
            out.ack(input);
        });
        rig.conf.put("topology.executor.receive.buffer.size", 500);
        rig.spout("source", source);
        rig.bolt("relay", Step.relaying(), 2).setNumTasks(4).shuffleGrouping("source");
        rig.bolt("sink", sink, 2).setNumTasks(6).fieldsGrouping("relay", new Fields("n"));
        rig.start((component, tasks) -> component.equals("source") ? 0 : random.nextInt(2));
        source.limit = Integer.MAX_VALUE;

        for (int round = 0; round < 5; round++) {
            int before = sink.count.get();
            eventually(() -> assertThat(sink.count).hasValueGreaterThan(before + 2000));
            int workers = 1 + random.nextInt(3);
            Map<String, Integer> shape = Map.of(
                    "relay",
                    1 + random.nextInt(4),
                    "sink",
                    1 + random.nextInt(6),
                    TaskLayout.ACKER,
                    1 + random.nextInt(2));
            // A spout that moves fails the trees that are still open, so it stays unless there are none.
            rig.handOver(
                    rig.next(
                            shape,
                            (component, tasks) -> component.equals("source") && !drain ? 0 : random.nextInt(workers)),
                    drain);
        }
        int count = source.stop();

        eventually(() -> assertThat(sink.count).hasValueGreaterThanOrEqualTo(count));
        rig.settle();
        assertThat(sorted(sink.numbers())).isEqualTo(numbersBelow(count));
        assertThat(sorted(source.acked)).isEqualTo(numbersBelow(tracked ? count : 0));
        assertThat(source.failed).isEmpty();
    }

    @Test
    void heldTreesCarryOverWhenTheirHolderStaysEvenIfTheirAckerMoves() {
        Source source = Source.tracked(50);
        Step holder = Step.holding();
        rig.spout("source", source);
        rig.bolt("holder", holder, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(holder.count).hasValue(50));

        rig.handOver(rig.next(Map.of(), (component, tasks) -> component.equals(TaskLayout.ACKER) ? 1 : 0), true);
        holder.seen.forEach(holder.collector::ack);

        eventually(() -> assertThat(sorted(source.acked)).isEqualTo(numbersBelow(50)));
        assertThat(holder.calls).containsExactly("prepare 3");
        eventually(() -> assertThat(source.calls).containsExactly("open", "activate", "deactivate", "activate"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"holder", "source"})
    void heldTreesFailWhenTheirHolderOrTheirSpoutIsReplaced(String moved) {
        Source source = Source.tracked(50);
        Step holder = new Step((input, out) -> {
            if (input.getInteger(0) >= 20) {
                out.ack(input);
            }
        });
        rig.spout("source", source);
        rig.bolt("holder", holder, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(holder.count).hasValue(50));

        rig.handOver(rig.next(Map.of(), (component, tasks) -> component.equals(moved) ? 1 : 0), true);

        eventually(() -> assertThat(sorted(source.failed)).isEqualTo(numbersBelow(20)));
        assertThat(source.acked).hasSize(30);
        if (moved.equals("holder")) {
            eventually(() -> assertThat(holder.calls).containsExactly("prepare 3", "cleanup 3", "prepare 3"));
        } else {
            eventually(() -> assertThat(source.calls)
                    .containsExactly("open", "activate", "deactivate", "close", "open", "activate"));
        }
    }

    @Test
    void whatWaitedBehindAStuckBoltReachesItsSuccessor() {
        Semaphore never = new Semaphore(0);
        Source source = Source.tracked(2000);
        Step stuck = new Step((input, out) -> {
            if (input.getInteger(0) == 1000) {
                never.acquireUninterruptibly();
            }
            out.ack(input);
        });
        rig.spout("source", source);
        rig.bolt("stuck", stuck, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(stuck.count).hasValue(1001));

        rig.handOver(rig.next(Map.of(), (component, tasks) -> component.equals("stuck") ? 1 : 0), false);

        eventually(() -> assertThat(sorted(stuck.numbers())).isEqualTo(numbersBelow(2000)));
        eventually(() -> assertThat(source.failed).containsExactly(1000));
        eventually(() -> assertThat(source.acked).hasSize(1999));
        never.release();
    }

    @Test
    void runningExecutorsTakeUpNewSettings() {
        Source source = Source.tracked(100);
        Step holder = Step.holding();
        rig.conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 5);
        rig.spout("source", source);
        rig.bolt("holder", holder, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(holder.count).hasValue(5));

        Map<String, Object> changed = new HashMap<>(rig.conf);
        changed.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 12);
        changed.put(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        rig.engine(0).reconfigure(changed);

        eventually(() -> assertThat(holder.ticks).hasPositiveValue());
        eventually(() -> assertThat(holder.count).hasValue(12));
    }
}
