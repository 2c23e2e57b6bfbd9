package io.gale.cli;

import io.gale.cli.base.Output;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Parses a command line with the real commands, and runs none. */
public final class DryRun {
    private DryRun() {}

    /** Whether Gale knows this as a command of Storm's that it lacks. */
    public static boolean isAbsent(String command) {
        return Absent.command(command).isPresent();
    }

    /** Returns all that is wrong with the words after {@code storm}. */
    public static List<Exception> errors(List<String> words) {
        String command = words.get(0);
        CommandLine parser = Catalogue.parserFor(command, Output.standard())
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                // bin/storm leaves the options that it does not know to the user's program.
                .setUnmatchedOptionsArePositionalParams(Set.of("jar", "local").contains(command));
        collectErrors(parser);
        ParseResult parsed = parser.parseArgs(words.toArray(String[]::new));
        return parsed.asCommandLineList().stream()
                .flatMap(level -> level.getParseResult().errors().stream())
                .distinct()
                .toList();
    }

    private static void collectErrors(CommandLine parser) {
        parser.getCommandSpec().parser().collectErrors(true);
        parser.getSubcommands().values().forEach(DryRun::collectErrors);
    }
}
