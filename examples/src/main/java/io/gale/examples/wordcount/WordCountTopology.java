package io.gale.examples.wordcount;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/**
 * Counts the words of the files named as arguments, or of a bundled text, on a cluster that runs on this machine. It
 * waits for the result, prints it and kills the topology.
 */
public final class WordCountTopology {
    private static final String NAME = "word-count";
    private static final int WORKERS = 2;
    private static final int BUNDLED_TEXT_PASSES = 10_000;
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private WordCountTopology() {}

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory(NAME);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder.toFile())));
        Results results = new Results(folder.toString());
        List<String> files = args.length == 0
                ? bundledText(folder)
                : Arrays.stream(args)
                        .map(file -> Path.of(file).toAbsolutePath().toString())
                        .toList();
        try {
            Duration countingTime = run(files, results);
            TopWords top = new TopWords();
            results.forEachCount(top::add);
            top.print(System.out, countingTime);
        } catch (IOException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    static StormTopology topology(List<String> files, Results results) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("lines", new LineSpout(files, results));
        builder.setBolt("split", new SplitBolt(), WORKERS).shuffleGrouping("lines");
        builder.setBolt("count", new CountBolt(results), WORKERS)
                .fieldsGrouping("split", new Fields("word"))
                .allGrouping("lines", LineSpout.END);
        return builder.createTopology();
    }

    private static Duration run(List<String> files, Results results) throws Exception {
        Config conf = new Config();
        conf.setNumWorkers(WORKERS);
        StormSubmitter.submitTopology(NAME, conf, topology(files, results));
        try (NimbusClient client = NimbusClient.getConfiguredClient(Utils.readStormConfig())) {
            try {
                return await(results, client.getClient());
            } finally {
                KillOptions atOnce = new KillOptions();
                atOnce.set_wait_secs(0);
                client.getClient().killTopologyWithOpts(NAME, atOnce);
            }
        }
    }

    private static Duration await(Results results, Nimbus.Iface nimbus) throws IOException, TException {
        Instant startDeadline = Instant.now().plus(START_LIMIT);
        while (true) {
            Optional<String> failure = results.failure();
            if (failure.isEmpty()) {
                failure = firstError(nimbus.getTopologyInfoByName(NAME).get_errors());
            }
            if (failure.isPresent()) {
                throw new IOException(failure.get());
            }
            Optional<Duration> countingTime = results.countingTime();
            if (countingTime.isPresent()) {
                return countingTime.get();
            }
            if (!results.hasBegun() && Instant.now().isAfter(startDeadline)) {
                throw new IOException("The workers did not start within " + START_LIMIT.toSeconds() + " s.");
            }
            Utils.sleep(100);
        }
    }

    private static Optional<String> firstError(Map<String, List<ErrorInfo>> errors) {
        return errors.values().stream()
                .flatMap(List::stream)
                .flatMap(error -> error.get_error().lines())
                .findFirst()
                .map(error -> "A worker failed: " + error);
    }

    private static List<String> bundledText(Path folder) throws IOException {
        Path file = folder.resolve("harbour.txt");
        try (InputStream text = Objects.requireNonNull(WordCountTopology.class.getResourceAsStream("harbour.txt"))) {
            Files.copy(text, file);
        }
        System.err.printf("No file was given, so the text is a bundled page, read %,d times.%n", BUNDLED_TEXT_PASSES);
        return Collections.nCopies(BUNDLED_TEXT_PASSES, file.toString());
    }

    private static void delete(File folder) {
        for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            file.delete();
        }
        folder.delete();
    }
}
