package io.gale.cli.manage;

import io.gale.cli.base.NimbusCommand;
import io.gale.generated.Control;
import org.apache.storm.thrift.TException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "activate", header = "Let a topology's spouts emit again.", footer = "  storm activate orders")
public final class ActivateCommand extends NimbusCommand {
    @Parameters(paramLabel = "NAME", description = "The topology.")
    private String name = "";

    @Override
    protected void run(Control.Iface nimbus) throws TException {
        nimbus.activate(name);
        output().line("Activated topology: " + name);
    }
}
