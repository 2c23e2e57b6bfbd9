package io.gale.cli;

import io.gale.cli.base.Output;
import io.gale.cli.base.Refusal;
import io.gale.cli.program.JarCommand;
import io.gale.cli.program.UserFault;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code bin/storm}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Output output = Output.standard();
        int status = ExitCode.SOFTWARE;
        try {
            status = run(output, args);
        } catch (Error e) {
            // Left uncaught, it would end only this thread, and a daemon that is half started would linger.
            output.trace(e);
        }
        // As under `java`, the threads that a user's main has started may go on after it returns.
        if (status != ExitCode.OK || !args[0].equals(JarCommand.NAME)) {
            System.exit(status);
        }
    }

    static int run(Output output, String... args) {
        if (args.length == 0) {
            output.note(Catalogue.overview());
            return ExitCode.SOFTWARE;
        }
        Optional<String> lack = Absent.command(args[0]);
        if (lack.isPresent()) {
            output.note("storm: " + lack.get());
            return ExitCode.USAGE;
        }
        return Catalogue.parserFor(args[0], output)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setExecutionStrategy(Main::execute)
                .setParameterExceptionHandler((error, unused) -> misused(error, output))
                .setExecutionExceptionHandler((error, command, parsed) -> failed(error, command, output))
                .execute(args);
    }

    private static int execute(ParseResult parsed) {
        if (parsed.hasSubcommand() && parsed.subcommand().isUsageHelpRequested()) {
            HelpCommand.describe(parsed.subcommand().commandSpec().commandLine());
            return ExitCode.OK;
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int misused(ParameterException error, Output output) {
        CommandLine command = error.getCommandLine();
        String name = command.getCommandSpec().qualifiedName();
        String message = error.getMessage();
        String advice = "See '" + name + " --help'.";
        if (error instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (command.getParent() == null) {
                List<String> similar = unmatched.getSuggestions();
                message = "There is no command '" + word + "'.";
                advice = (similar.isEmpty() ? "" : "Did you mean '" + similar.get(0) + "'? ")
                        + "'storm help' lists the commands.";
            } else {
                message = Absent.flag(word).orElse(message);
            }
        }
        output.note(name + ": " + message);
        output.note(advice);
        return ExitCode.USAGE;
    }

    private static int failed(Exception error, CommandLine command, Output output) {
        Optional<String> plain = Refusal.explain(error);
        if (plain.isPresent()) {
            output.note(command.getCommandSpec().qualifiedName() + ": " + plain.get());
        } else if (error instanceof UserFault fault) {
            fault.showOn(output);
        } else {
            output.trace(error);
        }
        return ExitCode.SOFTWARE;
    }
}
