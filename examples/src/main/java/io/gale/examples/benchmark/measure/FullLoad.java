package io.gale.examples.benchmark.measure;

import io.gale.examples.benchmark.measure.Figure.Better;
import io.gale.examples.benchmark.measure.Measurement.Plan;
import io.gale.examples.benchmark.meter.Count;
import io.gale.examples.benchmark.meter.Reading;
import io.gale.examples.benchmark.meter.Throttle;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Measurements of a topology whose sources emit as fast as it lets them. */
public final class FullLoad {
    private static final int SOAK_PARTS = 15;

    private FullLoad() {}

    /** The sources' rate, under a name such as "Tuples/s". */
    public static Measurement rate(String name) {
        return (run, plan) -> {
            run.warmUp(Throttle.FULL, plan.warmUp());
            double rate = run.over(plan.measure()).perSecond(Count.SENT);
            run.drainAndCheck();
            return List.of(Figure.rate(name, rate));
        };
    }

    /** The rate of sentences in batches, and the time from the start of a batch's emit to its commit. */
    public static List<Figure> rateAndCommitLatency(Run run, Plan plan) throws InterruptedException {
        run.warmUp(Throttle.FULL, plan.warmUp());
        Reading gained = run.over(plan.measure());
        run.drainAndCheck();
        return List.of(
                Figure.rate("Sentences/s", gained.perSecond(Count.SENT)),
                Figure.cost("Emit to commit, median, ms", gained.latencyMillis(0.5)),
                Figure.cost("Emit to commit, 99th percentile, ms", gained.latencyMillis(0.99)));
    }

    /** The workers' CPU time for each of the sources' tuples, and their live heap. */
    public static List<Figure> cost(Run run, Plan plan) throws IOException, InterruptedException {
        run.warmUp(Throttle.FULL, plan.warmUp());
        Duration before = run.cpuTime();
        Reading gained = run.over(plan.measure());
        double nanos = run.cpuTime().minus(before).toNanos() / (double) gained.get(Count.SENT);
        double heap = run.liveHeapMegabytes();
        run.drainAndCheck();
        return List.of(Figure.cost("CPU ns a tuple", nanos), Figure.cost("Live heap, MB", heap));
    }

    /** The rate and live heap over a long time, and how the last third of it differs from the first. */
    public static List<Figure> soak(Run run, Plan plan) throws IOException, InterruptedException {
        run.warmUp(Throttle.FULL, plan.warmUp());
        double[] rates = new double[SOAK_PARTS];
        double[] heaps = new double[SOAK_PARTS];
        for (int part = 0; part < SOAK_PARTS; part++) {
            rates[part] = run.over(plan.soak().dividedBy(SOAK_PARTS)).perSecond(Count.SENT);
            heaps[part] = run.liveHeapMegabytes();
            plan.progress()
                    .accept("%2d of %d: %s tuples/s, %s MB live"
                            .formatted(part + 1, SOAK_PARTS, Figure.format(rates[part]), Figure.format(heaps[part])));
        }
        run.drainAndCheck();
        return List.of(
                Figure.rate("Tuples/s", mean(rates, 0, SOAK_PARTS)),
                drift("Drift of the rate, %", rates),
                Figure.cost("Live heap, MB", mean(heaps, 0, SOAK_PARTS)),
                drift("Drift of the heap, %", heaps));
    }

    private static Figure drift(String name, double[] parts) {
        int third = SOAK_PARTS / 3;
        double change = mean(parts, SOAK_PARTS - third, SOAK_PARTS) / mean(parts, 0, third) - 1;
        return new Figure(name, 0, Better.NEITHER, 100 * change);
    }

    private static double mean(double[] parts, int from, int to) {
        return Arrays.stream(parts, from, to).average().orElseThrow();
    }
}
