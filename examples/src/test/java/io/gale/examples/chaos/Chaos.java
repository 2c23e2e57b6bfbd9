package io.gale.examples.chaos;

import io.gale.cluster.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The chaos run's command line. It is run from the folder that holds {@code bin}. */
@Command(name = "chaos", description = "Applies seeded faults to a cluster, and checks that it loses nothing.")
public final class Chaos implements Callable<Integer> {
    /** Short enough that a brief fault is as likely to be detected as not. */
    private static final Map<String, Object> QUICK_DETECTION = Map.of(
            "storm.zookeeper.session.timeout", 3_000,
            "supervisor.worker.timeout.secs", 4,
            "nimbus.task.timeout.secs", 4,
            "nimbus.supervisor.timeout.secs", 8);

    @Spec
    CommandSpec spec;

    @Option(names = "--faults", description = "How many faults to apply. Default: ${DEFAULT-VALUE}.")
    int faults = 200;

    @Option(names = "--seed", description = "Decides the faults, their victims and their times. Default: any.")
    long seed = new Random().nextInt(1_000_000);

    @Option(names = "--longest", description = "The most seconds that a fault lasts. Default: ${DEFAULT-VALUE}.")
    int longestSecs = 6;

    @Option(names = "--only", split = ",", description = "Kinds of fault to choose from: ${COMPLETION-CANDIDATES}.")
    List<Fault> only = Arrays.asList(Fault.values());

    @Option(names = "--default-timeouts", description = "Detect failures as slowly as Gale does by default.")
    boolean defaultTimeouts;

    @Option(names = "--loopback", description = "Needs no root: fewer daemons, and no faults of the network.")
    boolean loopback;

    @Option(names = "--trident", description = "Count words from Kafka into Redis, and demand exact counts.")
    boolean trident;

    @Option(names = "--keep", description = "Keep the logs even if all goes well.")
    boolean keep;

    @Option(names = "--help", usageHelp = true, description = "Show this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Chaos()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path home = Path.of("").toAbsolutePath();
        List<Fault> kinds = only.stream()
                .filter(fault -> !loopback || !fault.needsNamespaces)
                .toList();
        if (!Files.exists(home.resolve("bin/storm"))) {
            throw new ParameterException(spec.commandLine(), "Run this from the folder that holds bin/storm.");
        }
        if (kinds.isEmpty() || longestSecs < 1) {
            throw new ParameterException(spec.commandLine(), "These options leave no fault to apply.");
        }
        if (!loopback && !Namespaces.isInside()) {
            Optional<String> obstacle = Namespaces.obstacle();
            obstacle.ifPresent(System.err::println);
            return obstacle.isPresent()
                    ? 2
                    : Namespaces.runInside(
                            Chaos.class, spec.commandLine().getParseResult().originalArgs());
        }
        return run(home, Round.plan(seed, faults, kinds, longestSecs * 1000));
    }

    private int run(Path home, List<Round> rounds) throws Exception {
        long began = System.nanoTime();
        Path folder = Files.createTempDirectory(home.resolve("examples/target"), "chaos-");
        System.out.println("Seed " + seed + ". The logs are in " + home.relativize(folder) + ".");
        List<Host> hosts = loopback ? Host.onLoopback() : Namespaces.makeHosts();
        List<String> violations;
        try (Subject subject = trident
                        ? new CountedWords(folder, loopback ? hosts.get(0).address() : Namespaces.OWN_ADDRESS)
                        : new TrackedNumbers(folder);
                Cluster cluster = new Cluster(home, folder, hosts, defaultTimeouts ? Map.of() : QUICK_DETECTION)) {
            violations =
                    new ChaosRun(cluster, new Client(cluster, home, folder), subject, folder, System.out).play(rounds);
        }
        violations.forEach(violation -> System.out.println("VIOLATION: " + violation));
        if (violations.isEmpty()) {
            System.out.println((trident ? "Every count is exact" : "Every acked number arrived")
                    + ", every acknowledged submit ran, and no worker is left.");
            if (!keep) {
                Folders.delete(folder);
            }
        }
        System.out.printf(
                "%s with seed %d, in %d s.%n",
                violations.isEmpty() ? "PASSED" : "FAILED",
                seed,
                TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began));
        return violations.isEmpty() ? 0 : 1;
    }
}
