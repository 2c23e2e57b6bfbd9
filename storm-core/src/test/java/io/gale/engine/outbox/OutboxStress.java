package io.gale.engine.outbox;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.gale.engine.codec.AckFrames;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.flow.Window;
import io.gale.engine.stats.Meters;
import io.gale.engine.tuple.AckKind;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** Races between a spout's outbox and the closed window of its acker. A lost wake-up hangs, which jcstress reports as a timeout. */
public final class OutboxStress {
    private OutboxStress() {}

    /** The window opens while a lane asks it. Either the batch goes at once, or the outbox asks to be flushed. */
    @JCStressTest
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Sent at once.")
    @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "Sent by the flush.")
    @Outcome(expect = FORBIDDEN, desc = "Stranded or repeated.")
    @State
    public static class GrantReachesTheLane {
        private final Sender sender = new Sender(ROOMY);

        @Actor
        public void emitter(II_Result result) {
            sender.send(1);
            result.r1 = sender.sent.size();
        }

        @Actor
        public void receiver() {
            sender.release();
        }

        @Arbiter
        public void flush(II_Result result) {
            sender.outbox.flush();
            result.r2 = sender.sent.size();
        }
    }

    /** The sweeper may clear the backlog after the owner has last looked at it. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Sent once.")
    @Outcome(expect = FORBIDDEN, desc = "Lost or repeated.")
    @State
    public static class ReliefWakesTheOwner {
        private final Sender sender = new Sender(ROOMY);

        public ReliefWakesTheOwner() {
            sender.send(1);
        }

        @Actor
        public void owner() {
            while (sender.outbox.isHeldBack()) {
                sender.outbox.flush();
                if (sender.outbox.isHeldBack()) {
                    sender.signal.await(Signal.FOREVER);
                }
            }
        }

        @Actor
        public void receiverThenSweeper() {
            sender.release();
            sender.outbox.sweep();
        }

        @Arbiter
        public void count(I_Result result) {
            result.r1 = sender.sent.size();
        }
    }

    /** An emit that overfills the backlog waits, and is let go by the opening. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Sent before the emit returned.")
    @Outcome(expect = FORBIDDEN, desc = "It returned while still held back.")
    @State
    public static class OpeningFreesAnEmit {
        private final Sender sender = new Sender(TIGHT);

        @Actor
        public void emitter(I_Result result) {
            sender.send(1);
            result.r1 = sender.sent.size();
        }

        @Actor
        public void receiver() {
            sender.release();
        }
    }

    /** A new batch does not pass the backlog, whoever flushes. */
    @JCStressTest
    @Outcome(id = "2, 1, 2", expect = ACCEPTABLE, desc = "In order.")
    @Outcome(expect = FORBIDDEN, desc = "Lost, repeated or reordered.")
    @State
    public static class BacklogKeepsOrder {
        private final Sender sender = new Sender(ROOMY);

        public BacklogKeepsOrder() {
            sender.send(1);
        }

        @Actor
        public void emitter() {
            sender.send(2);
        }

        @Actor
        public void receiverThenSweeper() {
            sender.release();
            sender.outbox.sweep();
        }

        @Arbiter
        public void drain(III_Result result) {
            sender.outbox.flush();
            sender.release();
            sender.outbox.flush();
            result.r1 = sender.sent.size();
            result.r2 = sender.sent.get(0);
            result.r3 = sender.sent.get(sender.sent.size() - 1);
        }
    }

    private static final int ACKER = 1;
    private static final int SPOUT = 3;
    private static final Wiring ROOMY = Wirings.spoutAndBolt(1, 1, 100);
    private static final Wiring TIGHT = Wirings.spoutAndBolt(1, 1, 1);
    private static final Sweeper NEVER_STARTED = new Sweeper(error -> {});
    private static final Thread NOBODY = new Thread(() -> {});
    private static final Meters METERS = new Meters();

    /** An outbox, and the acker that it sends to, whose window takes one message and has had it. */
    private static final class Sender implements Destination, Faults {
        final Signal signal = new Signal();
        final List<Integer> sent = new ArrayList<>(); // Guarded by the outbox's lock.
        final Outbox outbox;
        private final Window window = new Window(1, Long.MAX_VALUE, Integer.MAX_VALUE);

        Sender(Wiring wiring) {
            window.take(new Frame(new byte[0], 0, 1));
            outbox = new Outbox(
                    wiring,
                    new TaskRange(SPOUT, SPOUT),
                    new Routes(SPOUT, Map.of(this, Routes.SAME_WORKER)),
                    NOBODY,
                    signal,
                    NEVER_STARTED,
                    this,
                    METERS);
        }

        void send(int number) {
            outbox.lock().tellAcker(AckKind.INIT, ROOMY.roots().root(SPOUT, ACKER, number), number);
            outbox.finishEmit();
        }

        void release() {
            window.release(1, 0, 1);
        }

        @Override
        public TaskRange tasks() {
            return new TaskRange(ACKER, ACKER);
        }

        @Override
        public boolean isRemote() {
            return false;
        }

        @Override
        public Window window() {
            return window;
        }

        @Override
        public void put(Batch batch) {
            sent.add((int) AckFrames.value((Frame) batch, 0));
        }

        @Override
        public void report(int task, Throwable error) {
            throw new AssertionError(error);
        }

        @Override
        public void fail(int task, Throwable error) {
            throw new AssertionError(error);
        }
    }
}
