package io.gale.cli;

import io.gale.cli.base.StormCommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        header = "Print a completion script for bash and zsh.",
        footer = "  source <(storm completion)")
final class CompletionCommand extends StormCommand {
    @Override
    protected void run() {
        output().line(AutoComplete.bash("storm", Catalogue.fullParser(output())));
    }
}
