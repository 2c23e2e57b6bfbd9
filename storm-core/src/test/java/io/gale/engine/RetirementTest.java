package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.numbersBelow;
import static io.gale.engine.Rig.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.Counter;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.WorkerUserContext;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What becomes of an executor's threads, callbacks and belongings when it moves to another worker. */
class RetirementTest {
    @AutoClose
    private final Rig rig = new Rig();

    private Placement moving(String moved) {
        return rig.next(Map.of(), (component, tasks) -> component.equals(moved) ? 1 : 0);
    }

    @Test
    void aSpoutInterruptedInOneCallbackStillGetsTheOthersOnce() {
        Semaphore never = new Semaphore(0);
        Source source = Source.tracked(50);
        source.onFail = id -> {
            if (id == 10) {
                try {
                    never.acquire();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
        };
        rig.spout("source", source);
        rig.bolt("holder", Step.holding(), 1).shuffleGrouping("source");
        rig.conf.put("topology.message.timeout.secs", 1);
        rig.start(1);
        eventually(() -> assertThat(source.failed).contains(10));
        int count = source.stop();

        rig.handOver(moving("source"), false);

        assertThat(sorted(source.failed)).isEqualTo(numbersBelow(count));
    }

    @Test
    void aBoltsOwnThreadIsStillHeldBackWhileItRetiresAndLosesNothing() throws InterruptedException {
        Semaphore gate = new Semaphore(0);
        Semaphore cleanedUp = new Semaphore(0);
        Step async = Step.holding();
        async.onCleanup = cleanedUp::acquireUninterruptibly;
        AtomicInteger sent = new AtomicInteger();
        Step sink = new Step((input, out) -> {
            gate.acquire();
            gate.release();
        });
        rig.spout("source", Source.untracked(0));
        rig.bolt("async", async, 1).shuffleGrouping("source");
        rig.bolt("sink", sink, 1).shuffleGrouping("async");
        rig.buffers(8);
        rig.start(1);
        eventually(() -> assertThat(async.collector).isNotNull());
        OutputCollector out = async.collector;
        rig.place(moving("async"));
        eventually(() -> assertThat(async.calls).contains("cleanup 3"));

        byte[] megabyte = new byte[1 << 20];
        Thread emitter = new Thread(() -> {
            while (sent.get() < 500) {
                out.emit(new Values(megabyte));
                sent.incrementAndGet();
            }
        });
        emitter.start();
        eventually(() -> assertThat(emitter.getState()).isIn(Thread.State.WAITING, Thread.State.TERMINATED));
        int sentWhileStalled = sent.get();
        gate.release();
        emitter.join();
        cleanedUp.release();
        async.onCleanup = () -> {};

        assertThat((long) sentWhileStalled << 20)
                .isLessThan(Runtime.getRuntime().maxMemory() / 8);
        eventually(() -> assertThat(sink.count).hasValue(500));
    }

    @Test
    void anEmitAfterTheCleanUpIsReportedOnceAndNotSent() {
        Step async = Step.holding();
        Step sink = Step.holding();
        rig.spout("source", Source.untracked(0));
        rig.bolt("async", async, 1).shuffleGrouping("source");
        rig.bolt("sink", sink, 1).shuffleGrouping("async");
        rig.start(1);
        eventually(() -> assertThat(async.collector).isNotNull());
        OutputCollector stale = async.collector;
        rig.handOver(moving("async"), true);

        stale.emit(new Values(1));
        stale.emit(new Values(2));
        rig.settle();

        assertThat(sink.count).hasValue(0);
        assertThat(rig.reported).singleElement().asString().contains("'async'", "cleanup");
    }

    @Test
    void closingTheWorkerCleansUpAnExecutorThatIsStillRetiring() {
        Semaphore never = new Semaphore(0);
        Step blocked = new Step((input, out) -> never.acquire());
        rig.spout("source", Source.untracked(1));
        rig.bolt("blocked", blocked, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(blocked.count).hasValue(1));
        rig.place(rig.next(Map.of(), (component, tasks) -> component.equals("blocked") ? -1 : 0));

        rig.kill(0);

        assertThat(blocked.calls).containsExactly("prepare 3", "cleanup 3");
    }

    @Test
    void aTaskThatLeavesTakesItsMetricsWithIt() {
        Step leaver = Step.holding();
        rig.spout("source", Source.untracked(0));
        rig.bolt("leaver", leaver, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(leaver.context).isNotNull());
        var left = leaver.context;
        Counter before = left.registerCounter("seen");

        rig.handOver(moving("leaver"), true);

        assertThat(left.registerCounter("seen")).isNotSameAs(before);
    }

    private static final class Locator extends BaseWorkerHook {
        private static final long serialVersionUID = 1;
        private final Shared<AtomicReference<WorkerUserContext>> first;

        Locator(AtomicReference<WorkerUserContext> first) {
            this.first = new Shared<>(first);
        }

        @Override
        public void start(Map<String, Object> conf, WorkerUserContext context) {
            first.get().compareAndSet(null, context);
        }
    }

    @Test
    void aWorkersContextFollowsTasksAsTheyMove() {
        AtomicReference<WorkerUserContext> seen = new AtomicReference<>();
        rig.builder.addWorkerHook(new Locator(seen));
        rig.spout("source", Source.untracked(0));
        rig.start(1);
        eventually(() -> assertThat(seen.get()).isNotNull());
        WorkerUserContext context = seen.get();
        NodeInfo here = new NodeInfo(context.getAssignmentId(), Set.of((long) context.getThisWorkerPort()));
        assertThat(context.getTaskToNodePort().get()).isEqualTo(Map.of(1, here, 2, here, 3, here));
        assertThat(context.getNodeToHost().get()).isEqualTo(Map.of(here.get_node(), "127.0.0.1"));

        rig.handOver(moving("source"), true);

        assertThat(context.getTaskToNodePort().get().get(3).get_port())
                .containsExactly((long) rig.address(1).port());
    }
}
