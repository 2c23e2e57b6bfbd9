package io.gale.config;

import io.gale.shaded.snakeyaml.LoaderOptions;
import io.gale.shaded.snakeyaml.Yaml;
import io.gale.shaded.snakeyaml.constructor.SafeConstructor;
import io.gale.shaded.snakeyaml.error.Mark;
import io.gale.shaded.snakeyaml.error.MarkedYAMLException;
import io.gale.shaded.snakeyaml.error.YAMLException;
import io.gale.text.Json;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a YAML document of settings. No error repeats a value, or has a cause that does, since it may be a secret. */
public final class SettingsYaml {
    private static final int MAX_CHARACTERS = 4_000_000;
    private static final int MAX_ALIASES = 50;
    private static final int MAX_DEPTH = 50;

    /** A password without quotes may read as an alias or a tag, which SnakeYAML's message goes on to spell out. */
    private static final Pattern ALIAS_OR_TAG = Pattern.compile("(?s).*\\b(undefined alias|tag)\\b.*");

    private SettingsYaml() {}

    /**
     * Returns a new mutable map, whose values may be null.
     *
     * @param source names the document in messages
     * @throws ConfigException if it is anything but plain settings
     */
    public static Map<String, Object> parse(InputStream in, String source) {
        Object document = load(in, source);
        Map<String, Object> conf = new HashMap<>();
        if (document instanceof Map<?, ?> map) {
            map.forEach((key, value) -> conf.put(String.valueOf(key), value));
        } else if (document != null) {
            throw new ConfigException(source + " must hold lines like `key: value`, with a space after the colon");
        }
        return conf;
    }

    private static @Nullable Object load(InputStream in, String source) {
        LoaderOptions limits = new LoaderOptions();
        limits.setCodePointLimit(MAX_CHARACTERS);
        limits.setMaxAliasesForCollections(MAX_ALIASES);
        limits.setNestingDepthLimit(MAX_DEPTH);
        // As in Storm, a later line overrides an earlier one. That is no cause for a warning at every command.
        limits.setWarnOnDuplicateKeys(false);
        try {
            Object document = new Yaml(new SafeConstructor(limits)).load(in);
            checkExpanded(document);
            Json.write(document); // Settings travel as JSON, which an alias of its own ancestor cannot.
            return document;
        } catch (MarkedYAMLException e) {
            throw new ConfigException(source + describe(e));
        } catch (NumberFormatException | ClassCastException e) {
            throw new ConfigException(source + " cannot be read as YAML: a value does not fit its !!tag");
        } catch (YAMLException | IllegalArgumentException e) {
            String problem = e.getCause() instanceof CharacterCodingException ? "save it as UTF-8" : e.getMessage();
            throw new ConfigException(source + " cannot be read as YAML: " + problem);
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
        String problem = ALIAS_OR_TAG.matcher(e.getProblem()).matches()
                ? "an unknown alias or tag; put a value that starts with * or ! in quotes"
                : e.getProblem();
        String text = (noticed == null ? "" : ", line " + (noticed.getLine() + 1)) + ": " + problem;
        if (began != null && e.getContext() != null && (noticed == null || began.getLine() != noticed.getLine())) {
            text += " (" + e.getContext() + " from line " + (began.getLine() + 1) + ")";
        }
        if (problem.contains("<block mapping start>")) {
            text += ". Indent every setting as far as the first";
        }
        return text.replaceAll("\\R", " ");
    }
}
