package io.gale.cli.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.boot.Installation;
import io.gale.config.ConfigFiles;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that takes {@code -c} and {@code --config}. */
public abstract class ConfiguredCommand extends StormCommand {
    @Option(names = "-c", paramLabel = "KEY=VALUE", order = 100, description = "Override a setting. Repeatable.")
    private List<String> overrides = new ArrayList<>();

    @Option(names = "--config", paramLabel = "FILE", order = 101, description = "Read this in place of storm.yaml.")
    private @Nullable Path file;

    /** Returns a client's settings, which come from {@code ~/.storm/storm.yaml} if the user has that file. */
    protected final Map<String, Object> clientConf() {
        String home = System.getenv("HOME");
        if (home != null && Files.exists(Path.of(home, ".storm", "storm.yaml"))) {
            System.setProperty("storm.conf.dir", Path.of(home, ".storm").toString());
        }
        return clusterConf();
    }

    /** Returns a daemon's settings. The flags become system properties, where a user's main finds them too. */
    protected final Map<String, Object> clusterConf() {
        if (file != null) {
            Path named =
                    Files.notExists(file) ? Installation.current().confDir().resolve(file) : file;
            if (Files.notExists(named) || Files.isDirectory(named)) {
                throw new Refusal("--config names " + file + ", which is not a file.");
            }
            System.setProperty("storm.conf.file", named.toAbsolutePath().toString());
        }
        if (!overrides.isEmpty()) {
            System.setProperty(
                    "storm.options",
                    overrides.stream()
                            .map(pair -> URLEncoder.encode(pair, UTF_8))
                            .collect(Collectors.joining(",")));
        }
        return ConfigFiles.load();
    }
}
