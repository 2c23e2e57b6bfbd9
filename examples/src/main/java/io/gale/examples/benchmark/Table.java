package io.gale.examples.benchmark;

import io.gale.examples.benchmark.Outcome.Side;
import io.gale.examples.benchmark.Results.Best;
import io.gale.examples.benchmark.measure.Figure;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Results as a Markdown table. A ratio above 1 means that Gale did better. */
final class Table {
    private Table() {}

    static String of(Results results) {
        StringBuilder table = new StringBuilder(
                "| Workload | Figure | Gale | Storm | Ratio | Storm's tuning |\n|---|---|--:|--:|--:|---|\n");
        for (String workload : Workloads.all().map(Workload::name).toList()) {
            Map<String, Best> gale = results.best(Side.GALE, workload);
            Map<String, Best> storm = results.best(Side.STORM, workload);
            Set<String> labels = new LinkedHashSet<>(gale.keySet());
            labels.addAll(storm.keySet());
            labels.forEach(label -> table.append(row(workload, label, gale.get(label), storm.get(label))));
        }
        for (Outcome failure : results.failures()) {
            table.append("\n%s failed on %s (%s): %s\n"
                    .formatted(
                            failure.workload(),
                            failure.side().label,
                            failure.tuning().label(),
                            failure.failure()));
        }
        return table.toString();
    }

    private static String row(String workload, String label, @Nullable Best gale, @Nullable Best storm) {
        String ratio = gale == null || storm == null || gale.figure().better() == Figure.Better.NEITHER
                ? "-"
                : Figure.format(gale.figure().timesBetterThan(storm.figure()));
        String tuning = storm == null ? "-" : storm.tuning().label();
        return "| " + String.join(" | ", workload, label, value(gale), value(storm), ratio, tuning) + " |\n";
    }

    private static String value(@Nullable Best best) {
        return best == null ? "-" : Figure.format(best.figure().value());
    }
}
