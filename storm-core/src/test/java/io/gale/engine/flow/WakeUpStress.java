package io.gale.engine.flow;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** Races of a sender with an owner that is about to park. A lost wake-up hangs, which jcstress reports as a timeout. */
public final class WakeUpStress {
    private WakeUpStress() {}

    /** The owner returns, and sees a plain write that came before the wake-up. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Woken.")
    @Outcome(expect = FORBIDDEN, desc = "The write was not seen.")
    @State
    public static class SignalWakes {
        private final Signal signal = new Signal();
        private int news;

        @Actor
        public void sender() {
            news = 1;
            signal.wake();
        }

        @Actor
        public void owner(I_Result result) {
            while (news == 0) {
                signal.await(Signal.FOREVER);
            }
            result.r1 = news;
        }
    }

    /** Two puts reach a parking owner in order. */
    @JCStressTest
    @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "In order.")
    @Outcome(expect = FORBIDDEN, desc = "Repeated or reordered.")
    @State
    public static class InboxWakes {
        private final Signal signal = new Signal();
        private final Inbox inbox = new Inbox(signal);

        @Actor
        public void sender() {
            inbox.put(batch(1));
            inbox.put(batch(2));
        }

        @Actor
        public void owner(II_Result result) {
            result.r1 = take(inbox, signal);
            result.r2 = take(inbox, signal);
        }
    }

    /** The ring is full, and the owner frees slots while the sender puts: a put must not pass one in the overflow. */
    @JCStressTest
    @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "In order.")
    @Outcome(expect = FORBIDDEN, desc = "Repeated or reordered.")
    @State
    public static class OverflowKeepsOrder {
        private static final Batch FILLER = batch(0);
        private final Signal signal = new Signal();
        private final Inbox inbox = new Inbox(signal);

        public OverflowKeepsOrder() {
            for (int slot = 0; slot < Inbox.SLOTS; slot++) {
                inbox.put(FILLER);
            }
        }

        @Actor
        public void sender() {
            inbox.put(batch(1));
            inbox.put(batch(2));
        }

        @Actor
        public void owner(II_Result result) {
            for (int slot = 0; slot < Inbox.SLOTS; slot++) {
                take(inbox, signal);
            }
            result.r1 = take(inbox, signal);
            result.r2 = take(inbox, signal);
        }
    }

    /** A batch that is put as the inbox closes is passed on by one of the two threads. */
    @JCStressTest
    @Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "Passed on once.")
    @Outcome(expect = FORBIDDEN, desc = "Stranded or repeated.")
    @State
    public static class CloseStrandsNothing {
        private final Inbox inbox = new Inbox(new Signal());
        private final AtomicInteger passed = new AtomicInteger();

        @Actor
        public void sender() {
            inbox.put(batch(1));
        }

        @Actor
        public void closer() {
            inbox.close(batch -> passed.incrementAndGet());
        }

        @Arbiter
        public void count(II_Result result) {
            result.r1 = passed.get();
            result.r2 = (int) inbox.queued();
        }
    }

    private static Batch batch(int number) {
        return new Frame(new byte[0], 0, number);
    }

    private static int take(Inbox inbox, Signal signal) {
        Batch batch;
        while ((batch = inbox.poll()) == null) {
            signal.await(Signal.FOREVER);
        }
        return batch.count();
    }
}
