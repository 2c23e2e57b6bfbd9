package io.gale.examples.benchmark;

import io.gale.examples.benchmark.Outcome.Side;
import io.gale.examples.benchmark.measure.Figure;
import io.gale.examples.benchmark.measure.Measurement.Plan;
import io.gale.examples.benchmark.measure.Run;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs workloads one after another, inside one {@code storm jar} of the installation that is measured. It reports to
 * {@link Benchmark} in lines that start with a mark, since the installation's own logging shares its output.
 */
public final class Driver {
    static final String PROGRESS = "benchmark progress: ";
    static final String OUTCOME = "benchmark outcome: ";

    private Driver() {}

    /** Takes the cluster's folder, the side, the three times of a plan in seconds, and pairs of workload and tuning. */
    public static void main(String[] args) {
        Path folder = Path.of(args[0]);
        // Without this, a ~/.storm/storm.yaml would send the topologies to the user's real cluster.
        System.setProperty("storm.conf.file", folder.resolve("storm.yaml").toString());
        Side side = Side.valueOf(args[1]);
        Plan plan = new Plan(
                seconds(args[2]),
                seconds(args[3]),
                seconds(args[4]),
                line -> System.out.println(PROGRESS + "  " + line));
        for (int i = 5; i < args.length; i += 2) {
            Workload workload = Workloads.named(args[i]).get(0);
            Tuning tuning = Tuning.valueOf(args[i + 1]);
            System.out.println(PROGRESS + side.label + " (" + tuning.label() + "): " + workload.name());
            System.out.println(
                    OUTCOME + run(folder, side, workload, tuning, plan).toLine());
        }
    }

    private static Outcome run(Path folder, Side side, Workload workload, Tuning tuning, Plan plan) {
        Map<String, Object> settings = new HashMap<>(workload.settings());
        settings.putAll(tuning.settings());
        try (Run run = new Run(
                folder.resolve(workload.name() + "-" + tuning.label()),
                workload.topology().get(),
                settings)) {
            List<Figure> figures = workload.measurement().take(run, plan);
            return new Outcome(side, workload.name(), tuning, "", figures);
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            return new Outcome(side, workload.name(), tuning, e.toString(), List.of());
        }
    }

    private static Duration seconds(String count) {
        return Duration.ofSeconds(Long.parseLong(count));
    }
}
