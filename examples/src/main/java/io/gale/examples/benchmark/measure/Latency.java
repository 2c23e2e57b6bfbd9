package io.gale.examples.benchmark.measure;

import io.gale.examples.benchmark.measure.Figure.Better;
import io.gale.examples.benchmark.measure.Measurement.Plan;
import io.gale.examples.benchmark.meter.Count;
import io.gale.examples.benchmark.meter.Reading;
import java.util.ArrayList;
import java.util.List;

/** The time from when a tuple was due to its ack, at rising rates, until the topology cannot keep up. */
public final class Latency {
    public static final String MEDIAN = "Median, ms";
    public static final String TAIL = "99th percentile, ms";

    private static final long[] RATES = {1_000, 10_000, 30_000, 100_000, 300_000, 1_000_000};
    private static final long WARM_UP_RATE = 200_000;
    private static final double KEEPING_UP = 0.97;

    private Latency() {}

    public static List<Figure> againstLoad(Run run, Plan plan) throws InterruptedException {
        run.warmUp(WARM_UP_RATE, plan.warmUp());
        List<Figure> figures = new ArrayList<>();
        for (long rate : RATES) {
            run.setRate(rate);
            Thread.sleep(plan.measure().dividedBy(10).toMillis());
            Reading gained = run.over(plan.measure().dividedBy(2));
            double acked = gained.perSecond(Count.ACKED);
            if (acked < KEEPING_UP * rate) {
                plan.progress()
                        .accept("kept up " + Figure.format(acked) + " of " + Figure.format((double) rate)
                                + " tuples/s");
                break;
            }
            figures.add(new Figure(MEDIAN, rate, Better.LOWER, gained.latencyMillis(0.5)));
            figures.add(new Figure(TAIL, rate, Better.LOWER, gained.latencyMillis(0.99)));
        }
        run.drainAndCheck();
        return figures;
    }
}
