package io.gale.examples.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import io.gale.examples.benchmark.Outcome.Side;
import io.gale.examples.benchmark.measure.Figure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind examples/benchmark. */
@Command(
        name = "benchmark",
        sortOptions = false,
        usageHelpWidth = 100,
        description = "Runs the same topologies on Gale and on Apache Storm, and prints a Markdown table.")
public final class Benchmark implements Callable<Integer> {
    private enum Sides {
        BOTH,
        GALE,
        STORM,
        NONE
    }

    @Parameters(paramLabel = "WORKLOAD", description = "Workloads or their groups. Default: jobs shapes.")
    private List<String> names = List.of("jobs", "shapes");

    @Option(
            names = "--storm",
            paramLabel = "FOLDER",
            description = "An installation of Storm. Without one, Gale runs alone.")
    private @Nullable Path stormHome;

    @Option(
            names = "--only",
            paramLabel = "gale|storm|none",
            description = "Runs one side, or none to print saved results.")
    private Sides only = Sides.BOTH;

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Default: ${DEFAULT-VALUE}.")
    private int warmUp = 90;

    @Option(names = "--measure", paramLabel = "SECONDS", description = "Default: ${DEFAULT-VALUE}.")
    private int measure = 20;

    @Option(
            names = "--soak",
            paramLabel = "SECONDS",
            description = "The length of the soak. Default: ${DEFAULT-VALUE}.")
    private int soak = 900;

    @Option(
            names = "--tunings",
            paramLabel = "NAME",
            split = ",",
            description =
                    "Runs Storm with each, and takes its best: ${COMPLETION-CANDIDATES}. Default: one that suits the workload.")
    private List<Tuning> tunings = List.of();

    @Option(
            names = "--results",
            paramLabel = "FILE",
            description = "Adds each result to this file, and reports all that it holds.")
    private @Nullable Path resultsFile;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draws latency against load as SVG.")
    private @Nullable Path plotFile;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Prints this.")
    boolean help;

    private Results results = new Results();
    private int failures;

    public static void main(String[] args) {
        CommandLine command = new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((error, line, parsed) -> {
                    line.getErr()
                            .println("benchmark: "
                                    + (error instanceof FileSystemException ? error : error.getMessage()));
                    return 1;
                });
        command.getCommandSpec().usageMessage().footer("", Workloads.catalogue());
        System.exit(command.execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Workload> workloads = names.stream()
                .flatMap(name -> Workloads.named(name).stream())
                .distinct()
                .toList();
        List<Workload> keyed = workloads.stream().filter(Workload::keyed).toList();
        List<Workload> plain = workloads.stream().filter(not(Workload::keyed)).toList();
        checkOptions();
        if (resultsFile != null && Files.exists(resultsFile)) {
            results = Results.read(resultsFile);
        }
        save();
        if (only == Sides.BOTH || only == Sides.GALE) {
            Path home = Path.of(System.getProperty("storm.home"));
            run(Side.GALE, home, plain);
            run(Side.GALE, home, keyed);
        }
        if (stormHome != null && (only == Sides.BOTH || only == Sides.STORM)) {
            run(Side.STORM, stormHome, plain);
        }
        System.out.print(Table.of(results));
        if (plotFile != null) {
            Files.writeString(plotFile, LatencyPlot.of(results));
        }
        return failures == 0 ? 0 : 1;
    }

    private void checkOptions() {
        if (warmUp < 0 || measure < 1 || soak < 1) {
            throw new IllegalArgumentException("--measure and --soak must be 1 or more, and --warm-up 0 or more.");
        }
        if (stormHome == null && only == Sides.STORM) {
            throw new IllegalArgumentException("--only storm needs --storm FOLDER.");
        }
        if (stormHome != null && !Files.isExecutable(stormHome.resolve("bin/storm"))) {
            throw new IllegalArgumentException(
                    stormHome + " has no bin/storm. Give --storm the folder that Storm was unpacked to.");
        }
    }

    /** Runs workloads on one cluster, so either all of them need a key or none does. */
    private void run(Side side, Path home, List<Workload> workloads) throws IOException, InterruptedException {
        if (workloads.isEmpty()) {
            return;
        }
        int earlierFailures = failures;
        PrivateCluster cluster = new PrivateCluster(side, home);
        Path log = cluster.folder().resolve("driver.out");
        try (cluster) {
            if (workloads.get(0).keyed()) {
                cluster.createKey();
            }
            cluster.start(
                    workloads.stream().anyMatch(workload -> workload.name().contains("drpc")));
            Process driver = cluster.storm(driverCommand(side, cluster.folder(), workloads));
            follow(driver, log);
            if (driver.waitFor() != 0) {
                throw new IOException("The runs on " + side.label + " ended early. See " + log);
            }
        }
        if (failures == earlierFailures) {
            cluster.deleteFolder();
        } else {
            System.err.println(side.label + "'s logs are kept in " + cluster.folder());
        }
    }

    private List<String> driverCommand(Side side, Path folder, List<Workload> workloads) {
        String jar = Path.of(System.getProperty("storm.jar")).toAbsolutePath().toString();
        List<String> words =
                new ArrayList<>(List.of("jar", jar, Driver.class.getName(), folder.toString(), side.name()));
        List.of(warmUp, measure, soak).forEach(seconds -> words.add(seconds.toString()));
        for (Workload workload : workloads) {
            List<Tuning> forStorm = tunings.isEmpty() ? List.of(workload.stormTuning()) : tunings;
            for (Tuning tuning : side == Side.GALE ? List.of(Tuning.DEFAULTS) : forStorm) {
                words.addAll(List.of(workload.name(), tuning.name()));
            }
        }
        return words;
    }

    private void follow(Process driver, Path logFile) throws IOException {
        try (BufferedReader output = driver.inputReader(UTF_8);
                PrintWriter log = new PrintWriter(logFile.toFile(), UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                log.println(line);
                if (line.startsWith(Driver.PROGRESS)) {
                    System.err.println(line.substring(Driver.PROGRESS.length()));
                } else if (line.startsWith(Driver.OUTCOME)) {
                    accept(Outcome.fromLine(line.substring(Driver.OUTCOME.length())));
                }
            }
        }
    }

    private void accept(Outcome outcome) throws IOException {
        if (outcome.failed()) {
            failures++;
            System.err.println("  Failed: " + outcome.failure());
        }
        outcome.figures()
                .forEach(figure -> System.err.println("  " + figure.label() + ": " + Figure.format(figure.value())));
        results.add(outcome);
        save();
    }

    private void save() throws IOException {
        if (resultsFile != null) {
            results.write(resultsFile);
        }
    }
}
