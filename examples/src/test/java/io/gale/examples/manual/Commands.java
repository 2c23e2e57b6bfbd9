package io.gale.examples.manual;

import io.gale.cli.DryRun;
import io.gale.examples.harness.Manual.Excerpt;
import io.gale.examples.harness.Manual.Page;
import io.gale.examples.harness.TestCluster;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.ParameterException;

/** Parses the {@code storm} commands of a page: those in its shell blocks, and those that its prose names. */
final class Commands {
    private static final String WORD = "(?:'[^']*'|\"[^\"]*\"|(?<=\\w)\\|(?=\\w)|[^\\s'\"|&;<>()#])+";

    /** The script by any path, or by its name where a command begins. The group is its arguments. */
    private static final Pattern CALL = Pattern.compile(
            "(?:bin/|(?:^|[|&;(]|\\bsudo(?: -u \\S+)?|\\bssh \\S+) *(?:\\$ )?(?:\\w+=\\S+ +)*)storm((?: +(?!\\d>)"
                    + WORD + ")+)");

    private static final Pattern MENTION = Pattern.compile("`((?:bin/)?storm [^`]+)`");

    /** Stands for a value of the reader's. */
    private static final Pattern PLACEHOLDER = Pattern.compile("[A-Z][A-Z_=]*|\\$.*");

    private Commands() {}

    static List<String> problems(Page page) {
        List<String> problems = new ArrayList<>();
        for (Excerpt block : page.blocks("sh", "bash", "console")) {
            int line = block.line();
            for (String command : block.text().split("(?<!\\\\)\\n", -1)) {
                check(new Excerpt(page.file(), line, command.replace("\\\n", " ")), true)
                        .forEach(problems::add);
                line += Math.max(1, (int) command.lines().count());
            }
        }
        page.inProse(MENTION).forEach(mention -> check(mention, false).forEach(problems::add));
        return problems;
    }

    /** Prose may name a command without its arguments, and one that Gale lacks. */
    private static Stream<String> check(Excerpt line, boolean whole) {
        return CALL.matcher(line.text().replace("\\|", "|").replace('\n', ' '))
                .results()
                .map(call -> words(call.group(1)))
                .filter(words -> !words.isEmpty() && !isPlaceholder(words.get(0)))
                .filter(words -> whole || !DryRun.isAbsent(words.get(0)))
                .flatMap(words -> Stream.concat(parse(words, whole), missingExamples(words))
                        .limit(1))
                .map(problem -> line + ": " + problem + ", in: " + line.text());
    }

    private static Stream<String> parse(List<String> words, boolean whole) {
        return DryRun.errors(words).stream()
                .filter(error -> whole || !(error instanceof MissingParameterException))
                .filter(error -> !(error instanceof ParameterException refused && isPlaceholder(refused.getValue())))
                .map(Exception::getMessage);
    }

    private static Stream<String> missingExamples(List<String> words) {
        return words.stream()
                .filter(word -> word.startsWith("io.gale.examples."))
                .filter(name -> !Files.exists(
                        TestCluster.HOME.resolve("examples/src/main/java/" + name.replace('.', '/') + ".java")))
                .map(name -> "there is no example " + name);
    }

    /** Takes all that a synopsis has in brackets, and the first of its alternatives. */
    private static List<String> words(String arguments) {
        return Pattern.compile(WORD)
                .matcher(arguments)
                .results()
                .map(MatchResult::group)
                .map(word -> word.contains("'") || word.contains("\"")
                        ? word.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2")
                        : word.replaceAll("^\\[+|(]|\\.\\.\\.)+$|\\|.*", ""))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static boolean isPlaceholder(String word) {
        return word != null && PLACEHOLDER.matcher(word).matches();
    }
}
