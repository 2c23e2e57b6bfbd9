package io.gale.examples.chaos;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;

/**
 * One fault, or two that overlap, after which the cluster must heal.
 *
 * @param submitAfterMillis when a second topology is submitted, if one is
 */
record Round(List<Strike> strikes, OptionalInt submitAfterMillis) {
    private static final int SHORTEST_MILLIS = 300;
    private static final int LATEST_SECOND_MILLIS = 2_000;

    /**
     * One fault.
     *
     * @param pick chooses among the possible victims
     * @param holdMillis how long it lasts, if it is of a kind that has to be undone
     */
    record Strike(Fault fault, int pick, int afterMillis, int holdMillis) {}

    /** Deals faults from a deck that is shuffled whenever it runs out, so that all kinds come equally often. */
    static List<Round> plan(long seed, int faults, List<Fault> kinds, int longestMillis) {
        Random random = new Random(seed);
        Deque<Fault> deck = new ArrayDeque<>();
        List<Round> rounds = new ArrayList<>();
        int left = faults;
        while (left > 0) {
            if (deck.isEmpty()) {
                List<Fault> shuffled = new ArrayList<>(kinds);
                Collections.shuffle(shuffled, random);
                deck.addAll(shuffled);
            }
            List<Strike> strikes = new ArrayList<>(List.of(strike(deck.remove(), 0, longestMillis, random)));
            if (left > 1 && random.nextInt(4) == 0) {
                // A handover has the most states to be caught in.
                Fault second = random.nextInt(3) == 0 ? Fault.REBALANCE : kinds.get(random.nextInt(kinds.size()));
                strikes.add(strike(second, random.nextInt(LATEST_SECOND_MILLIS), longestMillis, random));
                if (second == Fault.REBALANCE) {
                    strikes = swapTimes(strikes.get(0), strikes.get(1));
                }
            }
            boolean submits = rounds.size() % 6 == 1;
            rounds.add(new Round(strikes, submits ? OptionalInt.of(submitDelay(random)) : OptionalInt.empty()));
            left -= strikes.size();
        }
        return rounds;
    }

    private static Strike strike(Fault fault, int afterMillis, int longestMillis, Random random) {
        return new Strike(fault, random.nextInt(1 << 20), afterMillis, random.nextInt(SHORTEST_MILLIS, longestMillis));
    }

    private static List<Strike> swapTimes(Strike first, Strike second) {
        return List.of(
                new Strike(second.fault(), second.pick(), first.afterMillis(), second.holdMillis()),
                new Strike(first.fault(), first.pick(), second.afterMillis(), first.holdMillis()));
    }

    /** Half begin with the round, so that the fault lands in the middle of them. */
    private static int submitDelay(Random random) {
        return random.nextBoolean() ? 0 : random.nextInt(LATEST_SECOND_MILLIS);
    }
}
