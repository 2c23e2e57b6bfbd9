package io.gale.cli.program;

import io.gale.cli.base.ConfiguredCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that runs a jar's main class. {@code bin/storm} has put Storm's flags first, and {@code --} after them. */
abstract class ProgramCommand extends ConfiguredCommand {
    static final String ARGUMENT_RULES = "The flags below may also follow the arguments, as in Storm. All other words"
            + " reach main as typed, and so does everything after --.";

    @Parameters(index = "0", paramLabel = "JAR", description = "The topology's jar.")
    private Path jar = Path.of("");

    @Parameters(index = "1", paramLabel = "CLASS", description = "Its main class, with the package.")
    private String mainClass = "";

    @Parameters(index = "2..*", paramLabel = "ARGUMENT", description = "Arguments of main.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--jars", split = ",", paramLabel = "JAR", description = "More jars that the topology needs.")
    private List<Path> dependencies = new ArrayList<>();

    /** Acted on by the script. Declared for the help. */
    @Option(names = "--storm-server-classpath", description = "Let main see the daemons' classes and libraries too.")
    boolean serverClassPath;

    abstract void run(UserMain main, List<String> arguments) throws Exception;

    @Override
    protected final void run() throws Exception {
        // Read now to report a mistake in them as ours, and not from somewhere inside main.
        clientConf();
        JarContents.check(jar);
        dependencies.forEach(JarContents::check);
        System.setProperty("storm.jar", jar.toAbsolutePath().toString());
        System.setProperty(
                "storm.dependency.jars",
                dependencies.stream().map(Path::toString).collect(Collectors.joining(",")));
        run(UserMain.find(mainClass, jar), arguments);
    }
}
