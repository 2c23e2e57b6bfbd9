package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.numbersBelow;
import static io.gale.engine.Rig.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final CountDownLatch release = new CountDownLatch(1);

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whatAFastBoltSentIsDeliveredWhileItGoesOnToBlock(int workers) {
        int count = 20_011;
        Source source = Source.tracked(count);
        Step blocker = new Step((input, out) -> {
            out.emit(input, new Values(input.getValue(0)));
            out.ack(input);
            if (input.getInteger(0) == count - 1) {
                release.await();
            }
        });
        rig.spout("source", source);
        rig.bolt("blocker", blocker, 1).shuffleGrouping("source");
        rig.bolt("sink", Step.acking(), 2).allGrouping("blocker");
        rig.start(workers);

        eventually(() -> assertThat(source.acked.size()).isEqualTo(count));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "1, 8", "2, 8", "1, 1024", "2, 1024"})
    void orderHoldsAcrossThreadsAndBacklogsWhateverTheBuffers(int workers, int buffers) {
        ExecutorService other = Executors.newSingleThreadExecutor();
        Step fanOut = new Step((input, out) -> {
            int first = 300 * input.getInteger(0);
            IntStream.range(first, first + 100).forEach(n -> out.emit(new Values(n)));
            other.submit(() -> IntStream.range(first + 100, first + 200).forEach(n -> out.emit(new Values(n))))
                    .get();
            IntStream.range(first + 200, first + 300).forEach(n -> out.emit(new Values(n)));
        });
        Step sink = Step.acking();
        rig.buffers(buffers);
        rig.spout("source", Source.untracked(10));
        rig.bolt("fan-out", fanOut, 1).shuffleGrouping("source");
        rig.bolt("sink", sink, 1).shuffleGrouping("fan-out");
        rig.start((component, tasks) -> component.equals("sink") ? workers - 1 : 0);

        eventually(() -> assertThat(sink.count).hasValue(3000));
        assertThat(sink.numbers()).isEqualTo(numbersBelow(3000));
        other.shutdown();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "1, 64", "3, 64"})
    void aCycleWithFullQueuesFinishes(int workers, int buffers) {
        Source source = Source.tracked(1000);
        Step back = new Step((input, out) -> {
            int n = input.getInteger(0);
            out.emit(n < 4000 ? "default" : "side", input, new Values(n + 1000));
            out.ack(input);
        });
        Step finish = Step.acking();
        rig.buffers(buffers);
        rig.spout("source", source);
        rig.bolt("there", Step.relaying(), 2)
                .fieldsGrouping("source", new Fields("n"))
                .fieldsGrouping("back", new Fields("n"));
        rig.bolt("back", back, 2).shuffleGrouping("there");
        rig.bolt("finish", finish, 1).globalGrouping("back", "side");
        rig.start(workers);

        eventually(() -> assertThat(source.acked.size()).isEqualTo(1000));
        assertThat(sorted(finish.numbers()))
                .isEqualTo(IntStream.range(5000, 6000).boxed().toList());
    }

    @Test
    void aLoopThatKeepsItsTuplesSlowsNewInputFromAnotherWorkerToATrickle() {
        Source source = Source.untracked(Integer.MAX_VALUE);
        Step circling = new Step((input, out) -> out.emit(new Values(input.getValue(0))));
        rig.conf.put("topology.executor.receive.buffer.size", 100);
        rig.spout("source", source);
        rig.bolt("circling", circling, 1).shuffleGrouping("source").shuffleGrouping("circling");
        rig.start((component, tasks) -> component.equals("circling") ? 1 : 0);

        eventually(() -> assertThat(circling.count).hasValueGreaterThan(200_000));
        int laps = circling.count.get();

        // One new tuple for each lap of all the others gives the root of twice the laps. A full window would give 7
        // times that.
        assertThat((double) source.emitted.get()).isLessThan(400 + 2 * Math.sqrt(2.0 * laps));
    }

    @Test
    void aLoopThatOnlyGrowsIsStoppedByName() {
        byte[] large = new byte[1 << 20];
        Step doubler = new Step((input, out) -> {
            if (rig.failures.isEmpty()) {
                out.emit(new Values(large));
                out.emit(new Values(large));
            }
        });
        rig.spout("source", Source.untracked(1));
        rig.bolt("doubler", doubler, 1).shuffleGrouping("source").shuffleGrouping("doubler");
        rig.start(1);

        eventually(() -> assertThat(rig.failures).isNotEmpty());
        rig.kill(0);
        assertThat(rig.failures.remove()).hasMessageContaining("loop from 'doubler' back to 'doubler'");
    }

    @Test
    void aLoopIsNotBlamedForModelsThatItsTuplesOnlyReferTo() {
        byte[] table = new byte[1 << 20];
        Step fanOut = new Step((input, out) -> {
            for (int i = 0; i < 1000 && input.getSourceComponent().equals("source"); i++) {
                out.emit(new Values(new ArrayList<>(Collections.nCopies(100, table))));
            }
        });
        rig.spout("source", Source.untracked(1));
        rig.bolt("fan-out", fanOut, 1).shuffleGrouping("source").shuffleGrouping("fan-out");
        rig.start(1);

        eventually(() -> assertThat(fanOut.count).hasValue(1001));
        assertThat(rig.failures).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aStalledBoltHoldsBackItsOwnSpoutAndNoOther(int workers) {
        Source flood = Source.untracked(Integer.MAX_VALUE);
        Source other = Source.tracked(0);
        Step stalled = new Step((input, out) -> release.await());
        Step relay = Step.relaying();
        rig.spout("flood", flood);
        rig.bolt("relay", relay, 1).shuffleGrouping("flood").addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        rig.bolt("stalled", stalled, 1).shuffleGrouping("relay");
        rig.spout("other", other);
        rig.bolt("lively", Step.acking(), 1).shuffleGrouping("other");
        rig.start((component, tasks) -> component.equals("stalled") || component.equals("lively") ? workers - 1 : 0);

        rig.awaitHeldBack("flood");
        int ticks = relay.ticks.get();
        other.limit = 20_000;
        eventually(() -> assertThat(other.acked.size()).isEqualTo(20_000));
        eventually(() -> assertThat(relay.ticks).hasValueGreaterThan(ticks));
        int count = flood.stop();
        assertThat(count).isLessThan(500);

        release.countDown();
        eventually(() -> assertThat(stalled.numbers()).isEqualTo(numbersBelow(count)));
    }

    @ParameterizedTest
    @CsvSource({
        "1, topology.executor.receive.buffer.size, 100",
        "2, topology.executor.receive.buffer.size, 100",
        "2, topology.receiver.buffer.size, 1",
        "2, topology.transfer.buffer.size, 1"
    })
    void aBufferSettingBoundsWhatWaitsForABolt(int workers, String key, int size) {
        Step stalls = new Step((input, out) -> {
            if (input.getInteger(0) == 20_000) {
                release.await();
            }
        });
        rig.conf.put(key, size);
        rig.spout("source", Source.untracked(Integer.MAX_VALUE));
        rig.bolt("stalls", stalls, 1).shuffleGrouping("source");
        rig.start((component, tasks) -> component.equals("stalls") ? workers - 1 : 0);

        eventually(() -> assertThat(stalls.count).hasValue(20_001));
        rig.awaitHeldBack("source");
        // The batch that fills a window is let through whole: a quarter of the buffer, or one frame.
        assertThat(rig.statistics("stalls").get(0).queued()).isBetween(1L, size == 1 ? 1024L : 125L);
    }

    @Test
    void aQueueOfLargeObjectsIsAShortOne() {
        record Document(String name, List<byte[]> pages) {}
        Step stalls = new Step((input, out) -> {
            if (input.getValue(0) instanceof Document) {
                release.await();
            }
        });
        Source source = new Source(
                20_400,
                (n, out) -> out.emit(new Values(n < 20_000 ? n : new Document("d", List.of(new byte[1 << 20])))));
        source.limit = 20_000;
        rig.spout("source", source);
        rig.bolt("stalls", stalls, 1).shuffleGrouping("source");
        rig.start(1);
        eventually(() -> assertThat(stalls.count).hasValue(20_000));
        rig.settle();

        source.limit = 20_400;
        rig.awaitHeldBack("source");
        assertThat(source.stop() - 20_000).isBetween(1, 20);
        release.countDown();
    }

    @Test
    void oneCallThatEmitsWithoutEndWaitsAtTheSendBuffer() {
        AtomicInteger sent = new AtomicInteger();
        Step endless = new Step((input, out) -> {
            while (sent.get() < 100_000) {
                out.emit(new Values(sent.getAndIncrement()));
            }
        });
        Step stalled = new Step((input, out) -> release.await());
        rig.conf.put("topology.executor.send.buffer.size", 200);
        rig.spout("source", Source.untracked(1));
        rig.bolt("endless", endless, 1).shuffleGrouping("source");
        rig.bolt("stalled", stalled, 1).shuffleGrouping("endless");
        rig.start(1);

        rig.awaitHeldBack("endless");
        assertThat(sent).hasValueBetween(200, 250);
        release.countDown();
        eventually(() -> assertThat(stalled.count).hasValue(100_000));
    }

    /** The sweeper, the spout and the bolt race to clear each backlog; whichever wins, the spout must go on. */
    @Test
    void aSpoutThatIsHeldBackThousandsOfTimesIsAlwaysWoken() {
        Step sink = Step.acking();
        rig.buffers(4);
        rig.spout("source", Source.untracked(100_000));
        rig.bolt("sink", sink, 1).shuffleGrouping("source");
        rig.start(1);

        eventually(() -> assertThat(sink.count).hasValue(100_000));
    }

    @Test
    void sendersThatCompeteForASlowBoltAllGetTheirTurn() {
        Step slow = new Step((input, out) -> LockSupport.parkNanos(100_000));
        rig.buffers(8);
        List.of("a", "b", "c", "far").forEach(name -> rig.spout(name, Source.untracked(Integer.MAX_VALUE)));
        rig.bolt("slow", slow, 1)
                .shuffleGrouping("a")
                .shuffleGrouping("b")
                .shuffleGrouping("c")
                .shuffleGrouping("far");
        rig.start((component, tasks) -> component.equals("far") ? 1 : 0);

        eventually(() -> assertThat(slow.seen.stream()
                        .collect(Collectors.groupingBy(Tuple::getSourceComponent, Collectors.counting()))
                        .values())
                .hasSize(4)
                .allMatch(count -> count > 300));
    }

    @Test
    void aBusyShuffleSpillsOverToAnIdleWorker() {
        Set<String> threads = ConcurrentHashMap.newKeySet();
        Step slow = new Step((input, out) -> {
            threads.add(Thread.currentThread().getName());
            LockSupport.parkNanos(1_000_000);
        });
        rig.spout("source", Source.untracked(Integer.MAX_VALUE));
        rig.bolt("slow", slow, 2).shuffleGrouping("source");
        rig.start(2);

        eventually(() -> assertThat(threads).hasSize(2));
    }

    @Test
    void aLongChainBeforeASlowBoltDoesNotFillUpBeforeItsPaceIsKnown() {
        Semaphore never = new Semaphore(0);
        Source source = Source.tracked(Integer.MAX_VALUE);
        rig.spout("stage0", source);
        for (int stage = 1; stage <= 6; stage++) {
            rig.bolt("stage" + stage, Step.relaying(), 1).shuffleGrouping("stage" + (stage - 1));
        }
        rig.bolt("slow", new Step((input, out) -> never.acquire()), 1).shuffleGrouping("stage6");
        rig.start(1);

        for (int stage = 6; stage >= 0; stage--) {
            rig.awaitHeldBack("stage" + stage);
        }

        // At 100 ms a tuple, the last of them is still within the default timeout.
        assertThat(source.emitted).hasValueLessThan(300);
    }

    @Test
    void ticksThatTakeAllTheirPeriodDoNotStarveTheData() {
        Source source = Source.untracked(0);
        Step flusher = Step.holding();
        flusher.onTick = () -> LockSupport.parkNanos(1_100_000_000);
        rig.spout("source", source);
        rig.bolt("flusher", flusher, 1)
                .shuffleGrouping("source")
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        rig.start(1);
        eventually(() -> assertThat(flusher.ticks).hasPositiveValue());

        source.limit = 1000;

        eventually(() -> assertThat(flusher.count).hasValue(1000));
        int ticks = flusher.ticks.get();
        eventually(() -> assertThat(flusher.ticks).hasValueGreaterThan(ticks));
    }

    @Test
    void subscribingToTicksChangesNothing() {
        Step ticking = Step.holding();
        Step plain = Step.holding();
        rig.spout("source", Source.untracked(0));
        rig.bolt("plain", plain, 1).allGrouping("__system", "__tick");
        rig.bolt("ticking", ticking, 1)
                .allGrouping("__system", "__tick")
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        rig.start(2);

        eventually(() -> assertThat(ticking.ticks).hasPositiveValue());
        assertThat(plain.ticks).hasValue(0);
    }
}
