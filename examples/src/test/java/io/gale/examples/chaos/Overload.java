package io.gale.examples.chaos;

import io.gale.cluster.Folders;
import io.gale.examples.chaos.Cluster.Worker;
import io.gale.examples.chaos.topology.HeapGauge;
import io.gale.examples.chaos.topology.Load;
import io.gale.examples.chaos.topology.Numbers;
import io.gale.examples.chaos.topology.Tape;
import io.gale.examples.chaos.topology.Tapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.storm.topology.TopologyBuilder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The overload run, on loopback. It is run from the folder that holds {@code bin}. */
@Command(name = "overload", description = "Offers a bolt ten times what it can take, with no max spout pending.")
public final class Overload implements Callable<Integer> {
    private static final int SINK_MILLIS = 20;
    private static final int CAPACITY = Numbers.SINKS * 1000 / SINK_MILLIS;
    private static final Load TENFOLD = new Load(10 * CAPACITY, 1024, SINK_MILLIS);
    private static final String NAME = "overload";
    private static final int WORKERS = 2;

    /** Less than one second of the excess input would take, were it kept. */
    private static final long GROWTH_LIMIT_BYTES = 9L * CAPACITY * TENFOLD.paddingBytes();

    @Option(names = "--minutes", description = "How long to run. Default: ${DEFAULT-VALUE}.")
    int minutes = 10;

    @Option(names = "--help", usageHelp = true, description = "Show this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Overload()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path home = Path.of("").toAbsolutePath();
        Path folder = Files.createTempDirectory(home.resolve("examples/target"), "overload-");
        System.out.printf(
                "Offering %d numbers a second to sinks that can take %d. The logs are in %s.%n",
                TENFOLD.perSecond(), CAPACITY, home.relativize(folder));
        List<String> violations;
        try (Cluster cluster = new Cluster(home, folder, Host.onLoopback(), Map.of())) {
            Client client = new Client(cluster, home, folder);
            Tapes tapes = Tapes.in(folder.resolve(NAME));
            HeapGauge gauge = new HeapGauge(folder);
            TopologyBuilder builder = Numbers.topology(tapes, TENFOLD);
            builder.addWorkerHook(gauge);
            cluster.start();
            NotYet.await(new Health(cluster, client)::require);
            client.submit(NAME, WORKERS, builder.createTopology());
            NotYet.await(() -> NotYet.unless(tapes.acked().last() > 0, "nothing is acked"));
            violations = watch(cluster, new Audit(tapes), gauge);
        }
        violations.forEach(violation -> System.out.println("VIOLATION: " + violation));
        if (violations.isEmpty()) {
            Folders.delete(folder);
        }
        System.out.println(violations.isEmpty() ? "PASSED" : "FAILED");
        return violations.isEmpty() ? 0 : 1;
    }

    private List<String> watch(Cluster cluster, Audit audit, HeapGauge gauge) throws IOException, InterruptedException {
        List<Worker> workers = cluster.workers();
        List<String> violations = new ArrayList<>();
        System.out.println("minute    acked  failed  repeated  each worker's live heap/resident, MB");
        for (int minute = 1; minute <= minutes; minute++) {
            long ackedBefore = audit.acked();
            TimeUnit.MINUTES.sleep(1);
            if (!cluster.workers().equals(workers)) {
                return List.of("A worker ended in minute " + minute);
            }
            audit.update();
            System.out.printf("%6d %8d %7d %9d", minute, audit.acked(), audit.failures(), audit.repeatedFrom(0));
            for (Worker worker : workers) {
                double heapMb = gauge.readings(worker.port()).last() / 1e6;
                System.out.printf(Locale.ROOT, "  %.1f/%d", heapMb, residentMb(worker));
            }
            System.out.println();
            if (audit.acked() - ackedBefore < CAPACITY * 60 / 2) {
                violations.add("The sinks were idle for over half of minute " + minute);
            }
        }
        if (audit.failures() > 0 || audit.repeatedFrom(0) > 0) {
            violations.add("Numbers failed, timed out or were repeated");
        }
        workers.stream()
                .filter(worker -> growth(gauge.readings(worker.port()).from(0)) > GROWTH_LIMIT_BYTES)
                .forEach(worker -> violations.add("The heap of the worker at " + worker.slot() + " grew"));
        return violations;
    }

    /** Holds the last quarter of the run against the second. In the first, the queues fill. */
    private static double growth(List<Tape.Entry> readings) {
        int quarter = readings.size() / 4;
        return mean(readings.subList(3 * quarter, readings.size())) - mean(readings.subList(quarter, 2 * quarter));
    }

    private static double mean(List<Tape.Entry> readings) {
        return readings.stream().mapToLong(Tape.Entry::number).average().orElseThrow();
    }

    private static long residentMb(Worker worker) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + worker.process().pid(), "status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1_000_000)
                .sum();
    }
}
