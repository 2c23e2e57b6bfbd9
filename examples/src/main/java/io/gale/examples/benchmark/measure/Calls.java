package io.gale.examples.benchmark.measure;

import io.gale.examples.benchmark.measure.Measurement.Plan;
import io.gale.examples.benchmark.topology.Exclaim;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.apache.storm.Config;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/** Calls {@link Exclaim} over DRPC, each caller waiting for one answer before it asks again, and checks them all. */
public final class Calls {
    private static final int CALLERS = 32;

    private Calls() {}

    public static List<Figure> rateAndLatency(Run run, Plan plan) throws InterruptedException, ExecutionException {
        run.awaitWorkers();
        call(1, Duration.ZERO);
        call(CALLERS, plan.warmUp());
        long start = System.nanoTime();
        double rate = call(CALLERS, plan.measure()).length * 1e9 / (System.nanoTime() - start);
        long[] alone = call(1, plan.measure().dividedBy(2));
        return List.of(
                Figure.rate("Calls/s, " + CALLERS + " callers", rate),
                Figure.cost(Latency.MEDIAN + ", one caller", alone[alone.length / 2] / 1e6),
                Figure.cost(Latency.TAIL + ", one caller", alone[(int) (alone.length * 0.99)] / 1e6));
    }

    /** The nanoseconds that each call took, in rising order. Each caller makes at least one. */
    private static long[] call(int callers, Duration time) throws InterruptedException, ExecutionException {
        Map<String, Object> conf = Utils.readStormConfig();
        long end = System.nanoTime() + time.toNanos();
        Callable<LongStream> caller = () -> callUntil(conf, end);
        ExecutorService threads = Executors.newFixedThreadPool(callers);
        try {
            LongStream all = LongStream.empty();
            for (Future<LongStream> times : threads.invokeAll(Collections.nCopies(callers, caller))) {
                all = LongStream.concat(all, times.get());
            }
            return all.sorted().toArray();
        } finally {
            threads.shutdown();
        }
    }

    private static LongStream callUntil(Map<String, Object> conf, long end) throws TException {
        LongStream.Builder times = LongStream.builder();
        try (DRPCClient client = new DRPCClient(conf, "127.0.0.1", ObjectReader.getInt(conf.get(Config.DRPC_PORT)))) {
            do {
                String argument = Long.toString(ThreadLocalRandom.current().nextLong());
                long start = System.nanoTime();
                String answer = client.execute(Exclaim.FUNCTION, argument);
                times.add(System.nanoTime() - start);
                if (!answer.equals(argument + "!")) {
                    throw new IllegalStateException("the answer to " + argument + " was " + answer);
                }
            } while (System.nanoTime() - end < 0);
        }
        return times.build();
    }
}
