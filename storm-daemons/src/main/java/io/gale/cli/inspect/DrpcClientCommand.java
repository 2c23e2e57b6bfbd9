package io.gale.cli.inspect;

import io.gale.cli.base.ConfiguredCommand;
import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.Refusal;
import io.gale.client.KeyMismatchException;
import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "drpc-client",
        header = "Call DRPC functions.",
        description = "It calls one of drpc.servers, or this machine if that is not set.",
        footer = {"  storm drpc-client -f exclamation hello world", "  storm drpc-client exclamation hello reach url-1"
        })
public final class DrpcClientCommand extends ConfiguredCommand {
    @Option(
            names = {"-f", "--function"},
            paramLabel = "FUNCTION",
            description = "Call this function with each word.")
    private @Nullable String function;

    @Parameters(paramLabel = "WORD", arity = "1..*", description = "Arguments; without -f, pairs of FUNCTION ARGUMENT.")
    private List<String> words = new ArrayList<>();

    @Mixin
    private JsonFlag json = new JsonFlag();

    @Override
    protected void run() throws TException {
        if (function == null && words.size() % 2 != 0) {
            throw new Refusal("Give pairs of FUNCTION ARGUMENT, or -f FUNCTION and its arguments.");
        }
        Map<String, Object> conf = new HashMap<>(clientConf());
        if (new Settings(conf).texts("drpc.servers").isEmpty()) {
            conf.put("drpc.servers", List.of("localhost"));
        }
        try (DRPCClient client = connect(conf)) {
            for (Iterator<String> word = words.iterator(); word.hasNext(); ) {
                call(client, function == null ? word.next() : function, word.next());
            }
        }
    }

    private static DRPCClient connect(Map<String, Object> conf) {
        try {
            return DRPCClient.getConfiguredClient(conf);
        } catch (KeyMismatchException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        } catch (TException e) {
            throw new Refusal(e.getMessage() + " Start it, or check drpc.servers and drpc.port.");
        }
    }

    private void call(DRPCClient client, String name, String argument) throws TException {
        String result;
        try {
            result = client.execute(name, argument);
        } catch (DRPCExecutionException e) {
            throw new Refusal(name + " \"" + argument + "\" failed: " + e.get_msg());
        } catch (KeyMismatchException | TApplicationException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
        if (json.wanted()) {
            output().json(new TreeMap<>(Map.of("function", name, "argument", argument, "result", result)));
        } else {
            output().line(name + " \"" + argument + "\" => \"" + result + "\"");
        }
    }
}
