package io.gale.cli.base;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** A subcommand of {@code storm}. Its header is its line in the overview, and its footer holds examples. */
@Command(
        sortOptions = false,
        sortSynopsis = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        synopsisHeading = "%nUsage: ",
        descriptionHeading = "%n",
        parameterListHeading = "%n",
        footerHeading = "%nExamples:%n")
public abstract class StormCommand implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            hidden = true)
    boolean helpWanted;

    private Output output = Output.standard();

    /** Does the work. A failure that {@link Refusal#explain} knows is shown without its stack trace. */
    protected abstract void run() throws Exception;

    @Override
    public final Integer call() throws Exception {
        run();
        return ExitCode.OK;
    }

    /** Sends what this command prints to {@code output}. */
    public final void writeTo(Output output) {
        this.output = output;
    }

    protected final Output output() {
        return output;
    }
}
