package io.gale.examples.chaos;

import io.gale.examples.chaos.topology.Tape;
import io.gale.examples.chaos.topology.Tapes;
import java.util.BitSet;

/** Follows a topology's tapes, and holds what the spout was told against what the sinks saw. For one thread. */
final class Audit {
    private final Tapes tapes;
    private final BitSet arrived = new BitSet();
    private final BitSet repeated = new BitSet();
    private long arrivals;
    private long marks;
    private long acked;
    private long advancedAt;
    private long longestStall;

    Audit(Tapes tapes) {
        this.tapes = tapes;
    }

    /** Reads on, and throws if a number was acked that has not arrived. */
    void update() {
        // Marks first: a number is on the sinks' tape before it is acked.
        for (Tape.Entry mark : tapes.acked().from(marks)) {
            marks++;
            if (mark.number() > acked) {
                longestStall = acked == 0 ? 0 : Math.max(longestStall, mark.atMillis() - advancedAt);
                acked = mark.number();
                advancedAt = mark.atMillis();
            }
        }
        for (Tape.Entry arrival : tapes.arrived().from(arrivals)) {
            arrivals++;
            int number = Math.toIntExact(arrival.number());
            (arrived.get(number) ? repeated : arrived).set(number);
        }
        if (arrived.nextClearBit(0) < acked) {
            throw new Violation("Number " + arrived.nextClearBit(0) + " is lost: it was acked, and never arrived");
        }
    }

    /** Returns the number below which all are acked. */
    long acked() {
        return acked;
    }

    /** Returns the number from which on none has arrived. */
    int frontier() {
        return arrived.length();
    }

    /** Returns how many numbers, of those from one on, have arrived more than once. */
    long repeatedFrom(int first) {
        return repeated.stream().filter(number -> number >= first).count();
    }

    long failures() {
        return tapes.failed().size();
    }

    /** Returns the longest time for which {@link #acked} stood still, since this was last called. */
    long takeLongestStallMillis() {
        long longest = longestStall;
        longestStall = 0;
        return longest;
    }
}
