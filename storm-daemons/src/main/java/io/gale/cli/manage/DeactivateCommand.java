package io.gale.cli.manage;

import io.gale.cli.base.NimbusCommand;
import io.gale.generated.Control;
import org.apache.storm.thrift.TException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "deactivate",
        header = "Stop a topology's spouts. Its bolts finish what is under way.",
        footer = "  storm deactivate orders")
public final class DeactivateCommand extends NimbusCommand {
    @Parameters(paramLabel = "NAME", description = "The topology.")
    private String name = "";

    @Override
    protected void run(Control.Iface nimbus) throws TException {
        nimbus.deactivate(name);
        output().line("Deactivated topology: " + name);
    }
}
