package io.gale.cli;

import io.gale.cli.base.Refusal;
import io.gale.cli.base.StormCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "help",
        aliases = {"-h", "--help"},
        header = "List the commands, or describe one.",
        footer = "  storm help rebalance")
final class HelpCommand extends StormCommand {
    @Parameters(paramLabel = "COMMAND", arity = "0..1", description = "The command to describe.")
    private @Nullable String name;

    @Override
    protected void run() {
        if (name == null) {
            output().line(Catalogue.overview());
            return;
        }
        CommandLine command = Catalogue.fullParser(output()).getSubcommands().get(name);
        if (command == null) {
            throw new Refusal(
                    Absent.command(name).orElse("There is no command '" + name + "'. 'storm help' lists them."));
        }
        describe(command);
    }

    /** Shows flags as they are typed, {@code -c KEY=VALUE}. Set before parsing, the space would refuse {@code --a=b}. */
    static void describe(CommandLine command) {
        command.setSeparator(" ").usage(command.getOut());
    }
}
