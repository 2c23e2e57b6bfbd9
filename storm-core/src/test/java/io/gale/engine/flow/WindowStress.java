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

/** Races for credit. Whoever a window refuses is told exactly once when it opens. */
public final class WindowStress {
    private WindowStress() {}

    /** A sender asks just as the window opens. */
    @JCStressTest
    @Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "Admitted.")
    @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "Refused, then told.")
    @Outcome(expect = FORBIDDEN, desc = "Refused and never told, or told without asking.")
    @State
    public static class RefusalIsAnswered {
        private final Window window = closedBy(1);
        private final AtomicInteger grants = new AtomicInteger();

        @Actor
        public void sender(II_Result result) {
            result.r1 = window.admits(grants::incrementAndGet) ? 1 : 0;
        }

        @Actor
        public void receiver() {
            window.release(1, 0, 1);
        }

        @Arbiter
        public void count(II_Result result) {
            result.r2 = grants.get();
        }
    }

    /** Two threads give back the last of the room. */
    @JCStressTest
    @Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "Open, and told once.")
    @Outcome(expect = FORBIDDEN, desc = "Still closed, or not told once.")
    @State
    public static class OpensOnce {
        private final Window window = closedBy(2);
        private final AtomicInteger grants = new AtomicInteger();

        public OpensOnce() {
            window.admits(grants::incrementAndGet);
        }

        @Actor
        public void one() {
            window.release(1, 0, 1);
        }

        @Actor
        public void other() {
            window.release(1, 0, 1);
        }

        @Arbiter
        public void count(II_Result result) {
            result.r1 = grants.get();
            result.r2 = window.isClosed() ? 1 : 0;
        }
    }

    private static Window closedBy(int batches) {
        Window window = new Window(1, Long.MAX_VALUE, Integer.MAX_VALUE);
        for (int i = 0; i < batches; i++) {
            window.take(new Frame(new byte[0], 0, 1));
        }
        return window;
    }
}
