package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Input;
import io.gale.engine.stats.Output;
import io.gale.task.Wakeable;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.Config;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.hooks.info.BoltAckInfo;
import org.apache.storm.hooks.info.BoltExecuteInfo;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.task.WorkerUserContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest {
    private static final Queue<String> EVENTS = new ConcurrentLinkedQueue<>();

    @AutoClose
    private final Rig rig = new Rig();

    public static final class Recorder extends BaseTaskHook {
        @Override
        public void emit(EmitInfo info) {
            EVENTS.add("emit " + info.values + " to " + info.outTasks);
        }

        @Override
        public void boltAck(BoltAckInfo info) {
            EVENTS.add("bolt ack");
        }

        @Override
        public void boltExecute(BoltExecuteInfo info) {
            EVENTS.add("executed");
        }

        @Override
        public void spoutAck(SpoutAckInfo info) {
            EVENTS.add("spout ack " + info.messageId);
        }

        @Override
        public void cleanup() {
            EVENTS.add("cleanup");
        }
    }

    private static final class Bracket extends BaseWorkerHook {
        private static final long serialVersionUID = 1;

        @Override
        public void start(Map<String, Object> conf, WorkerUserContext context) {
            EVENTS.add("start with " + context.getThisWorkerTasks());
        }

        @Override
        public void shutdown() {
            EVENTS.add("shutdown");
        }
    }

    @Test
    void hooksSeeATupleBetweenTheWorkersStartAndEnd() {
        rig.conf.put(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of(Recorder.class.getName()));
        rig.builder.addWorkerHook(new Bracket());
        rig.spout("source", Source.tracked(1));
        rig.bolt("sink", Step.acking(), 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(EVENTS).hasSize(5));
        rig.kill(0);

        assertThat(List.copyOf(EVENTS))
                .startsWith("start with [1, 2, 3, 4]")
                .contains("emit [0] to [3]", "bolt ack", "executed", "spout ack 0")
                .endsWith("cleanup", "cleanup", "shutdown");
    }

    @Test
    void aDeactivatedSpoutIsNotAskedButStillGetsItsCallbacks() {
        Source source = Source.tracked(3);
        Step holder = Step.holding();
        rig.spout("source", source);
        rig.bolt("holder", holder, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(holder.count).hasValue(3));

        rig.engine(0).setActive(false);
        eventually(() -> assertThat(source.calls).containsExactly("open", "activate", "deactivate"));
        source.limit = 6;
        holder.seen.forEach(holder.collector::ack);
        eventually(() -> assertThat(source.acked).hasSize(3));
        assertThat(source.emitted).hasValue(3);

        rig.engine(0).setActive(true);
        eventually(() -> assertThat(holder.count).hasValue(6));
    }

    @Test
    void whateverABoltThrowsFailsTheWorkerEvenAnInterruption() {
        rig.spout("source", Source.tracked(1));
        rig.bolt(
                        "thrower",
                        new Step((input, out) -> {
                            throw new InterruptedException("of its own accord");
                        }),
                        1)
                .shuffleGrouping("source");
        rig.start(1);

        eventually(() -> assertThat(rig.failures).hasSize(1));
        assertThat(rig.failures.remove()).hasRootCauseMessage("of its own accord");
    }

    @Test
    void reportedErrorsAreThrottled() {
        Step complainer =
                new Step((input, out) -> out.reportError(new IllegalStateException("complaint " + input.getValue(0))));
        rig.conf.put(Config.TOPOLOGY_ERROR_THROTTLE_INTERVAL_SECS, 600);
        rig.spout("source", Source.untracked(20));
        rig.bolt("complainer", complainer, 1).shuffleGrouping("source");
        rig.start(1);

        eventually(() -> assertThat(complainer.count).hasValue(20));
        assertThat(rig.reported).hasSize(5).first().hasToString("java.lang.IllegalStateException: complaint 0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBoltThatBlocksIsCleanedUpOnce(boolean interruptible) {
        Semaphore never = new Semaphore(0);
        Step blocked = new Step((input, out) -> {
            if (interruptible) {
                never.acquire();
            } else {
                never.acquireUninterruptibly();
            }
        });
        rig.spout("source", Source.untracked(1));
        rig.bolt("blocked", blocked, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(blocked.count).hasValue(1));

        rig.kill(0);
        never.release();

        eventually(() -> assertThat(blocked.calls).containsExactly("prepare 3", "cleanup 3"));
    }

    @Test
    void aBoltThatDoesNotReturnIsShownWithItsTaskAndStack() {
        Semaphore never = new Semaphore(0);
        rig.spout("source", Source.untracked(1));
        rig.bolt("stuck", new Step((input, out) -> never.acquire()), 1).shuffleGrouping("source");
        rig.start(1);

        eventually(() -> assertThat(rig.statistics("stuck").get(0).stuck()).hasValueSatisfying(stuck -> {
            assertThat(stuck.task()).isEqualTo(4);
            assertThat(stuck.stack().toString()).contains("Semaphore.acquire");
        }));
        assertThat(rig.statistics("source").get(0).stuck()).isEmpty();
    }

    @Test
    void countsAreExact() {
        Source source = Source.tracked(30_000);
        Step sink = new Step((input, out) -> {
            if (input.getInteger(0) % 10 == 0) {
                out.fail(input);
            } else {
                out.ack(input);
            }
        });
        rig.spout("source", source);
        rig.bolt("sink", sink, 2).allGrouping("source");
        rig.start(2);
        eventually(() -> assertThat(sink.count).hasValue(60_000));
        rig.settle();

        ExecutorStatistics spout = rig.statistics("source").get(0);
        Output sent = spout.outputs().get("default");
        assertThat(List.of(sent.emitted(), sent.transferred(), sent.acked(), sent.failed()))
                .containsExactly(30_000L, 60_000L, 27_000L, 3000L);
        assertThat(spout.completeNanos().getTotalCount()).isPositive();
        assertThat(spout.pending()).isZero();
        assertThat(rig.statistics("sink")).hasSize(2).allSatisfy(bolt -> {
            Input taken = bolt.inputs().get(new GlobalStreamId("source", "default"));
            assertThat(List.of(taken.executed(), taken.acked(), taken.failed()))
                    .containsExactly(30_000L, 27_000L, 3000L);
            assertThat(bolt.executeNanos().getTotalCount()).isBetween(29_800L, 30_000L);
        });
    }

    @Test
    void aRestingSpoutIsCalledOnlyWhenWoken() {
        AtomicReference<Wakeable> collector = new AtomicReference<>();
        Source source = new Source(Integer.MAX_VALUE, (n, out) -> {
            collector.set((Wakeable) out);
            collector.get().rest();
        });
        Step ticking = Step.holding();
        rig.spout("source", source);
        rig.bolt("ticking", ticking, 1)
                .shuffleGrouping("source")
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        rig.start(1);
        eventually(() -> assertThat(ticking.ticks).hasPositiveValue());
        eventually(() -> assertThat(source.emitted).hasPositiveValue());

        int calls = source.emitted.get();
        assertThat(calls).isLessThan(10);
        collector.get().wake();
        eventually(() -> assertThat(source.emitted).hasValueGreaterThan(calls));
    }
}
