package io.gale.cli.program;

import io.gale.cli.base.Refusal;
import java.util.List;
import org.apache.storm.LocalCluster;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "local",
        header = "Like jar, but on a cluster inside this process.",
        description = {
            "What main submits, and its calls to Nimbus and DRPC, stay in this JVM. No daemon is needed.",
            ProgramCommand.ARGUMENT_RULES
        },
        footer = {
            "  storm local app.jar com.example.Main orders --local-ttl 60",
            "  storm local --java-debug transport=dt_socket,server=y,address=5005 app.jar com.example.Main"
        })
public final class LocalCommand extends ProgramCommand {
    @Option(
            names = "--local-ttl",
            paramLabel = "SECONDS",
            description = "How long topologies run after main returns. Default: ${DEFAULT-VALUE}.")
    private int seconds = 20;

    /** Acted on by the script. Declared for the help. */
    @Option(names = "--java-debug", paramLabel = "OPTIONS", description = "Start a debugger agent with these options.")
    @Nullable
    String debugOptions;

    @Override
    void run(UserMain main, List<String> arguments) throws Exception {
        Refusal.requireAtLeast(0, "--local-ttl", seconds);
        LocalCluster.withLocalModeOverride(
                () -> {
                    main.run(arguments);
                    return true;
                },
                seconds);
    }
}
