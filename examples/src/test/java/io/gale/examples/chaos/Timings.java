package io.gale.examples.chaos;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/** How long each round took to heal, by kind of fault. */
final class Timings {
    private static final String ROW = "%-24s %6s %8s %7s %8s %7s%n";

    private final Map<Fault, List<Timing>> alone = new EnumMap<>(Fault.class);
    private final List<Timing> overlapping = new ArrayList<>();

    /**
     * One round's times.
     *
     * @param recoveryMillis from the end of its faults until the cluster was whole and new numbers were acked
     * @param stallMillis the longest that the oldest open number waited, during the faults or after
     */
    record Timing(long recoveryMillis, long stallMillis) {}

    void add(Round round, Timing timing) {
        if (round.strikes().size() > 1) {
            overlapping.add(timing);
        } else {
            alone.computeIfAbsent(round.strikes().get(0).fault(), unused -> new ArrayList<>())
                    .add(timing);
        }
    }

    void print(PrintStream out) {
        out.printf("%-24s %6s %16s %16s%n", "", "", "recovery, s", "stall, s");
        out.printf(ROW, "fault", "count", "median", "worst", "median", "worst");
        alone.forEach((fault, timings) -> printRow(out, fault.label, timings));
        if (!overlapping.isEmpty()) {
            printRow(out, "two at once (pairs)", overlapping);
        }
    }

    static String seconds(long millis) {
        return String.format(Locale.ROOT, "%.1f", millis / 1e3);
    }

    private static void printRow(PrintStream out, String label, List<Timing> timings) {
        long[] recoveries = sorted(timings, Timing::recoveryMillis);
        long[] stalls = sorted(timings, Timing::stallMillis);
        int last = timings.size() - 1;
        out.printf(
                ROW,
                label,
                timings.size(),
                seconds(median(recoveries)),
                seconds(recoveries[last]),
                seconds(median(stalls)),
                seconds(stalls[last]));
    }

    private static long[] sorted(List<Timing> timings, ToLongFunction<Timing> part) {
        return timings.stream().mapToLong(part).sorted().toArray();
    }

    private static long median(long[] sorted) {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
