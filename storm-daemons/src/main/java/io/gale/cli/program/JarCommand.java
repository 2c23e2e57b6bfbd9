package io.gale.cli.program;

import io.gale.client.Submission;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = JarCommand.NAME,
        header = "Run a jar's main class, which submits a topology.",
        description = ProgramCommand.ARGUMENT_RULES,
        footer = {
            "  storm jar app.jar com.example.Main orders",
            "  storm jar app.jar com.example.Main orders -c topology.workers=4 --jars lib/a.jar,lib/b.jar",
            "  storm jar app.jar com.example.Main -- --config app.yaml"
        })
public final class JarCommand extends ProgramCommand {
    public static final String NAME = "jar";

    @Override
    void run(UserMain main, List<String> arguments) throws UserFault {
        System.setProperty(Submission.GALE_ONLY, "true");
        main.run(arguments);
    }
}
