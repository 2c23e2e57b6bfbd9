package io.gale.examples.benchmark.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.examples.benchmark.meter.Count;
import io.gale.examples.benchmark.meter.Meter;
import io.gale.examples.benchmark.meter.Reading;
import io.gale.examples.benchmark.meter.Throttle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** A topology on the cluster, from its submit to its kill. */
public final class Run implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

    private final String name;
    private final int workers;
    private final Reading.Reader meters;
    private final Throttle throttle;

    /** Submits a topology that is named after a new folder for its meters. */
    public Run(Path folder, StormTopology topology, Map<String, Object> settings) throws IOException, TException {
        Map<String, Object> conf = new HashMap<>(settings);
        conf.put(Meter.FOLDER, Files.createDirectory(folder).toString());
        name = folder.toFile().getName();
        workers = (Integer) conf.getOrDefault(Config.TOPOLOGY_WORKERS, 1);
        meters = new Reading.Reader(folder);
        throttle = new Throttle(conf);
        StormSubmitter.submitTopology(name, conf, topology);
    }

    /** Polls a condition, and throws if it is still false after two minutes. */
    public static void await(String what, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("waited " + PATIENCE.toSeconds() + " s in vain for " + what);
            }
            Thread.sleep(100);
        }
    }

    void awaitWorkers() throws InterruptedException {
        await("the workers to start", () -> meters.workers().size() >= workers);
    }

    void warmUp(long rate, Duration time) throws InterruptedException {
        awaitWorkers();
        throttle.set(rate);
        await("the first tuple to arrive", () -> meters.read().get(Count.ARRIVED) > 0);
        Thread.sleep(time.toMillis());
    }

    void setRate(long rate) {
        throttle.set(rate);
    }

    /** What the meters gain from now on in this time. */
    Reading over(Duration time) throws InterruptedException {
        Reading before = meters.read();
        Thread.sleep(time.toMillis());
        return meters.read().since(before);
    }

    Duration cpuTime() {
        return meters.workers().stream()
                .map(worker -> worker.info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** The workers' reachable objects. Makes each collect its garbage. */
    double liveHeapMegabytes() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        long bytes = 0;
        for (ProcessHandle worker : meters.workers()) {
            Process process = new ProcessBuilder(jcmd, Long.toString(worker.pid()), "GC.class_histogram")
                    .redirectErrorStream(true)
                    .start();
            String histogram = new String(process.getInputStream().readAllBytes(), UTF_8);
            Matcher total = HISTOGRAM_TOTAL.matcher(histogram);
            if (!total.find()) {
                throw new IOException("jcmd gave no histogram: " + histogram);
            }
            bytes += Long.parseLong(total.group(1));
        }
        return bytes / 1e6;
    }

    /** Ends the counted input, and checks that all of it arrived once and unchanged, and was acked if tracked. */
    void drainAndCheck() throws InterruptedException {
        throttle.set(Throttle.FILLER);
        Instant deadline = Instant.now().plus(PATIENCE);
        Reading total;
        do {
            Thread.sleep(200);
            total = meters.read();
        } while (isUnderWay(total) && Instant.now().isBefore(deadline));
        check("failed tuples", total.get(Count.FAILED), 0);
        check("arrivals", total.get(Count.ARRIVED), total.get(Count.EXPECTED));
        check("checksum", total.get(Count.ARRIVED_CHECKSUM), total.get(Count.EXPECTED_CHECKSUM));
        check("acks", total.get(Count.ACKED), total.get(Count.TRACKED));
    }

    private static boolean isUnderWay(Reading total) {
        return total.get(Count.FAILED) == 0
                && (total.get(Count.ARRIVED) < total.get(Count.EXPECTED)
                        || total.get(Count.ACKED) < total.get(Count.TRACKED));
    }

    private static void check(String what, long actual, long expected) {
        if (actual != expected) {
            throw new IllegalStateException(what + ": " + actual + " instead of " + expected);
        }
    }

    /** Returns when the workers have ended, so that they take nothing from the next run. */
    @Override
    @SuppressWarnings("deprecation") // Every Storm 2 has this way to a client.
    public void close() throws TException, InterruptedException {
        throttle.set(Throttle.CLOSED);
        KillOptions atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        try (NimbusClient nimbus = NimbusClient.getConfiguredClient(Utils.readStormConfig())) {
            nimbus.getClient().killTopologyWithOpts(name, atOnce);
        }
        await("the workers to end", () -> meters.workers().isEmpty());
    }
}
