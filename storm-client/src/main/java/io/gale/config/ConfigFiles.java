package io.gale.config;

import io.gale.text.Json;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Reads settings from where they are kept. Every method returns a new mutable map, whose values may be null, and reports
 * bad input as a {@link ConfigException}.
 */
public final class ConfigFiles {
    private static final String STORM_YAML = "storm.yaml";

    private ConfigFiles() {}

    /** The defaults, then storm.yaml, then the {@code -c} options; checked by {@link ConfigRules}. */
    public static Map<String, Object> load() {
        Map<String, Object> conf = defaults();
        conf.putAll(stormYaml());
        conf.putAll(commandLineOptions());
        ConfigRules.check(conf);
        return conf;
    }

    /** Every setting that has a default. */
    public static Map<String, Object> defaults() {
        Map<String, Object> defaults = new HashMap<>();
        for (Setting setting : Setting.all()) {
            if (setting.defaultJson().isPresent()) {
                defaults.put(setting.key(), setting.defaultValue());
            }
        }
        return defaults;
    }

    /** The {@code -c} options, from the system property {@code storm.options}. */
    public static Map<String, Object> commandLineOptions() {
        return parseOptions(System.getProperty("storm.options", ""));
    }

    /** Reads {@code key=value} pairs that are URL-encoded and joined by commas. */
    public static Map<String, Object> parseOptions(String encodedPairs) {
        Map<String, Object> options = new HashMap<>();
        for (String encoded : encodedPairs.split(",", -1)) {
            if (!encoded.isEmpty()) {
                String[] pair =
                        URLDecoder.decode(encoded, StandardCharsets.UTF_8).split("=", 2);
                if (pair.length < 2 || pair[0].isBlank()) {
                    throw new ConfigException("-c takes key=value, not " + Json.write(String.join("=", pair)));
                }
                options.put(pair[0].strip(), Json.parseOrText(pair[1]));
            }
        }
        return options;
    }

    /** Reads a YAML file. */
    public static Map<String, Object> read(Path file) {
        // Unlike Files.newInputStream, this says why a file cannot be opened.
        try (InputStream in = new FileInputStream(file.toFile())) {
            return SettingsYaml.parse(in, file.toString());
        } catch (IOException e) {
            throw new ConfigException("Cannot read the settings file " + e.getMessage(), e);
        }
    }

    /** Reads the YAML file of this name in the folder {@code storm.conf.dir}, or else on the class path. */
    public static Optional<Map<String, Object>> find(String name) {
        return property("storm.conf.dir")
                .map(folder -> Path.of(folder).resolve(name))
                .filter(ConfigFiles::mayExist)
                .map(ConfigFiles::read)
                .or(() -> resource(name));
    }

    /** What storm.yaml alone says, or the file that is read in its place. */
    public static Map<String, Object> stormYaml() {
        return property("storm.conf.file")
                .map(name -> mayExist(Path.of(name))
                        ? read(Path.of(name))
                        : find(name).orElseThrow(() -> new ConfigException("There is no settings file " + name)))
                .or(() -> find(STORM_YAML))
                .orElse(Map.of());
    }

    /** A file in a closed folder, or behind a broken link, is an error to report, and no reason to use the defaults. */
    private static boolean mayExist(Path file) {
        return !Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
    }

    private static Optional<String> property(String name) {
        return Optional.ofNullable(System.getProperty(name)).filter(value -> !value.isEmpty());
    }

    private static Optional<Map<String, Object>> resource(String name) {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ConfigFiles.class.getClassLoader());
        return Optional.ofNullable(loader.getResource(name)).map(url -> {
            try (InputStream in = url.openStream()) {
                return SettingsYaml.parse(in, url.toString());
            } catch (IOException e) {
                throw new ConfigException("Cannot read the settings file " + url + ": " + e.getMessage(), e);
            }
        });
    }
}
