package io.gale.config;

import io.gale.shaded.snakeyaml.LoaderOptions;
import io.gale.shaded.snakeyaml.Yaml;
import io.gale.shaded.snakeyaml.constructor.SafeConstructor;
import io.gale.shaded.snakeyaml.error.Mark;
import io.gale.shaded.snakeyaml.error.MarkedYAMLException;
import io.gale.shaded.snakeyaml.error.YAMLException;
import io.gale.text.Json;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads settings from where they are kept. Every method returns a new mutable map, whose values may be null, and reports
 * bad input as a {@link ConfigException}.
 */
public final class ConfigFiles {
    private static final String STORM_YAML = "storm.yaml";
    private static final int MAX_CHARACTERS = 4_000_000;
    private static final int MAX_ALIASES = 50;
    private static final int MAX_DEPTH = 50;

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
            return parse(in, file.toString());
        } catch (IOException e) {
            throw new ConfigException("Cannot read the settings file " + e.getMessage(), e);
        }
    }

    /** Reads the YAML file of this name in the folder {@code storm.conf.dir}, or else on the class path. */
    public static Optional<Map<String, Object>> find(String name) {
        return property("storm.conf.dir")
                .map(folder -> Path.of(folder).resolve(name))
                .filter(Files::exists)
                .map(ConfigFiles::read)
                .or(() -> resource(name));
    }

    private static Map<String, Object> stormYaml() {
        return property("storm.conf.file")
                .map(name -> Files.exists(Path.of(name))
                        ? read(Path.of(name))
                        : find(name).orElseThrow(() -> new ConfigException("There is no settings file " + name)))
                .or(() -> find(STORM_YAML))
                .orElse(Map.of());
    }

    private static Optional<String> property(String name) {
        return Optional.ofNullable(System.getProperty(name)).filter(value -> !value.isEmpty());
    }

    private static Optional<Map<String, Object>> resource(String name) {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ConfigFiles.class.getClassLoader());
        return Optional.ofNullable(loader.getResource(name)).map(url -> {
            try (InputStream in = url.openStream()) {
                return parse(in, url.toString());
            } catch (IOException e) {
                throw new ConfigException("Cannot read the settings file " + url + ": " + e.getMessage(), e);
            }
        });
    }

    private static Map<String, Object> parse(InputStream in, String source) {
        Object document = parseYaml(in, source);
        Map<String, Object> conf = new HashMap<>();
        if (document instanceof Map<?, ?> map) {
            map.forEach((key, value) -> conf.put(String.valueOf(key), value));
        } else if (document != null) {
            throw new ConfigException(source + " must hold lines like `key: value`, with a space after the colon");
        }
        return conf;
    }

    private static @Nullable Object parseYaml(InputStream in, String source) {
        LoaderOptions limits = new LoaderOptions();
        limits.setCodePointLimit(MAX_CHARACTERS);
        limits.setMaxAliasesForCollections(MAX_ALIASES);
        limits.setNestingDepthLimit(MAX_DEPTH);
        try {
            Object document = new Yaml(new SafeConstructor(limits)).load(in);
            checkExpanded(document);
            Json.write(document); // Settings travel as JSON, which an alias of its own ancestor cannot.
            return document;
        } catch (MarkedYAMLException e) {
            throw new ConfigException(source + describe(e), e);
        } catch (YAMLException
                | IllegalArgumentException
                | ClassCastException e) { // a misused !!tag throws any of them
            String problem = e.getCause() instanceof CharacterCodingException ? "save it as UTF-8" : e.getMessage();
            throw new ConfigException(source + " cannot be read as YAML: " + problem, e);
        }
    }

    /** Aliases of aliases multiply, so a file of a few lines can stand for gigabytes. */
    private static void checkExpanded(@Nullable Object document) {
        List<@Nullable Object> open = new ArrayList<>(Collections.singleton(document));
        for (long characters = 0; !open.isEmpty(); ) {
            Object next = open.remove(open.size() - 1);
            if (next instanceof Map<?, ?> map) {
                open.addAll(map.keySet());
                open.addAll(map.values());
            } else if (next instanceof Collection<?> items) {
                open.addAll(items);
            }
            characters += next instanceof String text ? Math.max(1, text.length()) : 1;
            if (characters + open.size() > MAX_CHARACTERS) {
                throw new IllegalArgumentException(
                        "with its aliases written out, it has over " + MAX_CHARACTERS + " characters");
            }
        }
    }

    /** An unclosed quote or bracket is noticed lines after the mistake, so both places are named. */
    private static String describe(MarkedYAMLException e) {
        Mark noticed = e.getProblemMark();
        Mark began = e.getContextMark();
        String text = (noticed == null ? "" : ", line " + (noticed.getLine() + 1)) + ": " + e.getProblem();
        if (began != null && e.getContext() != null && (noticed == null || began.getLine() != noticed.getLine())) {
            text += " (" + e.getContext() + " from line " + (began.getLine() + 1) + ")";
        }
        return text.replaceAll("\\R", " ");
    }
}
