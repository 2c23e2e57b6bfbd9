package io.gale.examples.chaos;

import java.time.Duration;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;

/** What a cluster still lacks. It becomes a {@link Violation} if it lasts. */
final class NotYet extends Exception {
    private static final long serialVersionUID = 1;
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 100;

    interface Check {
        void run() throws NotYet, TException;
    }

    private NotYet(String lack) {
        super(lack);
    }

    static void unless(boolean holds, String lack) throws NotYet {
        if (!holds) {
            throw new NotYet(lack);
        }
    }

    /** Repeats a check until it passes, and returns what was lacking last, if anything was. */
    static String await(Check check) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        String lack = "";
        while (true) {
            try {
                check.run();
                return lack;
            } catch (NotYet | TException | NimbusLeaderNotFoundException e) {
                lack = String.valueOf(e.getMessage());
            }
            if (System.nanoTime() - deadline > 0) {
                throw new Violation("After " + PATIENCE.toSeconds() + " s, " + lack);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }
}
