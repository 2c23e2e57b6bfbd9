package io.gale.supervisor;

import io.gale.cluster.JvmFlag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The environment's variables that hold JVM options. A JVM prints each as it starts, into a log that the UI shows. */
final class OptionVariables {
    /** The {@code java} command reads this one, and the JVM the others. Each has its own kind of file. */
    private static final String OF_LAUNCHER = "JDK_JAVA_OPTIONS";

    private static final List<String> OF_JVM = List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS");

    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");
    private static final Pattern WORD = Pattern.compile("(?:" + QUOTED.pattern() + "|\\S)++");

    private OptionVariables() {}

    /** Returns the options in all of them. */
    static String textOf(Map<String, String> environment) {
        return Stream.concat(OF_JVM.stream(), Stream.of(OF_LAUNCHER))
                .map(name -> environment.getOrDefault(name, ""))
                .collect(Collectors.joining(" "));
    }

    /** Moves the secrets into files, which the variables then name. The JVM gets the same options in the same order. */
    static void hideSecrets(Map<String, String> environment, Path privateFolder) throws IOException {
        for (String name : OF_JVM) {
            String options = environment.getOrDefault(name, "");
            if (holdsSecret(options)) {
                Path file = Files.writeString(privateFolder.resolve(name), options);
                environment.put(name, quote("-XX:VMOptionsFile=" + file));
            }
        }
        String options = environment.getOrDefault(OF_LAUNCHER, "");
        if (holdsSecret(options)) {
            List<String> words = new ArrayList<>();
            for (JvmFlag flag : flagsIn(options)) {
                words.add(quote(flag.word(privateFolder.resolve(OF_LAUNCHER + "-" + words.size()))));
            }
            environment.put(OF_LAUNCHER, String.join(" ", words));
        }
    }

    private static boolean holdsSecret(String options) {
        return flagsIn(options).stream().anyMatch(JvmFlag::secret);
    }

    private static List<JvmFlag> flagsIn(String options) {
        return JvmFlag.allOf(WORD.matcher(options)
                .results()
                .map(MatchResult::group)
                .map(word -> QUOTED.matcher(word).replaceAll("$1$2"))
                .toList());
    }

    /** These variables have no escapes, only two kinds of quotes. */
    private static String quote(String word) {
        return '"' + word.replace("\"", "\"'\"'\"") + '"';
    }
}
