package io.gale.examples.wordcount;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The most frequent words, and the totals of all. */
final class TopWords {
    private static final int SHOWN = 20;

    private record Count(String word, long times) {}

    private final NavigableSet<Count> top =
            new TreeSet<>(Comparator.comparingLong(Count::times).reversed().thenComparing(Count::word));
    private long words;
    private long distinctWords;

    void add(String word, long times) {
        words += times;
        distinctWords++;
        top.add(new Count(word, times));
        if (top.size() > SHOWN) {
            top.pollLast();
        }
    }

    void print(PrintStream out, Duration countingTime) {
        for (Count count : top) {
            out.printf(Locale.ROOT, "%10d  %s%n", count.times(), count.word());
        }
        double seconds = countingTime.toNanos() / 1e9;
        out.printf(
                Locale.ROOT,
                "%n%,d words, %,d distinct, all acked in %.2f s: %,.0f words a second.%n",
                words,
                distinctWords,
                seconds,
                words / seconds);
    }
}
