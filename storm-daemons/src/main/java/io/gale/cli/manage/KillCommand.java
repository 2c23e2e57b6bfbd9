package io.gale.cli.manage;

import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.generated.Control;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "kill",
        header = "End topologies.",
        description = "The spouts stop at once, and the workers after the wait. The name stays taken until then.",
        footer = {"  storm kill orders", "  storm kill -w 0 orders invoices"})
public final class KillCommand extends NimbusCommand {
    @Parameters(paramLabel = "NAME", arity = "1..*", description = "The topologies.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-w", "--wait", "--wait-time-secs"},
            paramLabel = "SECONDS",
            description = "Time for tuples under way. Default: the message timeout.")
    private @Nullable Integer waitSeconds;

    @Option(
            names = {"-i", "--ignore-errors"},
            description = "Go on past a name that does not run. The exit status is still 1.")
    private boolean ignoreErrors;

    @Override
    protected void checkArguments() {
        Refusal.requireAtLeast(0, "-w", waitSeconds);
    }

    @Override
    protected void run(Control.Iface nimbus) throws TException {
        KillOptions options = new KillOptions();
        if (waitSeconds != null) {
            options.set_wait_secs(waitSeconds);
        }
        List<String> absent = new ArrayList<>();
        for (String name : names) {
            try {
                nimbus.killTopologyWithOpts(name, options);
                output().line("Killed topology: " + name);
            } catch (NotAliveException e) {
                if (!ignoreErrors) {
                    throw e;
                }
                absent.add(name);
            }
        }
        if (!absent.isEmpty()) {
            throw new Refusal("Not alive: " + String.join(", ", absent) + ".");
        }
    }
}
