package io.gale.cli.inspect;

import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.NimbusCommand;
import io.gale.generated.Control;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.thrift.TException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "get-errors",
        header = "Print each component's latest error, as JSON.",
        description = "As in Storm, an unknown name gives {\"Failure\": ...} and the exit status 0.",
        footer = "  storm get-errors orders | jq -r '.\"Comp-Errors\"[]'")
public final class GetErrorsCommand extends NimbusCommand {
    @Parameters(paramLabel = "NAME", description = "The topology.")
    private String name = "";

    /** Accepted as on every command that prints data, though this one prints nothing else. */
    @Mixin
    JsonFlag json = new JsonFlag();

    @Override
    protected void run(Control.Iface nimbus) throws TException {
        Map<String, Object> answer = new LinkedHashMap<>();
        try {
            Map<String, String> errors = latestErrors(nimbus);
            answer.put("Topology Name", name);
            answer.put("Comp-Errors", errors);
        } catch (NotAliveException e) {
            answer.put("Failure", "No topologies running with name " + name);
        }
        output().json(answer);
    }

    private Map<String, String> latestErrors(Control.Iface nimbus) throws TException {
        GetInfoOptions latestOnly = InfoOptions.withErrors(NumErrorsChoice.ONE);
        Map<String, String> latest = new TreeMap<>();
        nimbus.getTopologyInfoByNameWithOpts(name, latestOnly).get_errors().forEach((component, errors) -> {
            if (!errors.isEmpty()) {
                latest.put(component, errors.get(0).get_error());
            }
        });
        return latest;
    }
}
