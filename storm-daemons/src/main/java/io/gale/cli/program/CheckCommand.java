package io.gale.cli.program;

import io.gale.check.Check;
import io.gale.check.Finding;
import io.gale.cli.base.JsonFlag;
import io.gale.cli.base.Refusal;
import io.gale.cli.base.StormCommand;
import io.gale.cli.base.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** It takes no settings of its own, so that it works where the installation's storm.yaml would be refused. */
@Command(
        name = "check",
        header = "Say what would keep a jar or a storm.yaml from working on Gale.",
        description = "It runs nothing of the jar and needs no cluster. It lists what stands in the way, then notes,"
                + " such as settings without effect and what only unused code of a library needs. The exit status is 0"
                + " if nothing stands in the way.",
        footer = {
            "  storm check app.jar /etc/storm/storm.yaml",
            "  storm check /etc/storm/storm.yaml",
            "  storm check app.jar --main com.example.Orders --json | jq -r '.obstacles[].subject'"
        })
public final class CheckCommand extends StormCommand {
    private static final int PLACES_SHOWN = 3;

    /** Also a copy, such as {@code storm.yaml.bak}. */
    private static final Pattern YAML = Pattern.compile("(?is).*\\.ya?ml[^/]*");

    @Parameters(index = "0", paramLabel = "JAR", description = "The topology's jar, or a .yaml file to check alone.")
    private Path first = Path.of("");

    @Parameters(index = "1", arity = "0..1", paramLabel = "STORM_YAML", description = "A cluster's settings.")
    private @Nullable Path second;

    @Option(names = "--jars", split = ",", paramLabel = "JAR", description = "More jars that the topology needs.")
    private List<Path> dependencies = new ArrayList<>();

    @Option(names = "--main", paramLabel = "CLASS", description = "Count only what this main class can come to need.")
    private @Nullable String main;

    @Mixin
    private JsonFlag json = new JsonFlag();

    @Override
    protected void run() throws IOException {
        if (second != null && isJar(second)) {
            throw new Refusal("Give one topology's jar, then the storm.yaml. Name its libraries with --jars.");
        }
        boolean settingsAlone = second == null
                && !isJar(first)
                && YAML.matcher(first.toString()).matches();
        if (settingsAlone && main != null) {
            throw new Refusal("--main needs the jar too: storm check JAR " + first + " --main " + main);
        }
        List<Path> jars = new ArrayList<>(dependencies);
        if (!settingsAlone) {
            jars.add(0, first);
        }
        jars.forEach(JarContents::check);
        List<Finding> findings =
                Check.run(jars, Optional.ofNullable(main), Optional.ofNullable(settingsAlone ? first : second));
        List<Finding> obstacles = findings.stream().filter(Finding::blocks).toList();
        List<Finding> notes = findings.stream().filter(found -> !found.blocks()).toList();
        if (json.wanted()) {
            Map<String, Object> report = new LinkedHashMap<>();
            report.put("obstacles", obstacles.stream().map(CheckCommand::fields).toList());
            report.put("notes", notes.stream().map(CheckCommand::fields).toList());
            output().json(report);
        } else {
            print("In the way:", obstacles);
            print("Notes:", notes);
        }
        if (!obstacles.isEmpty()) {
            throw new Refusal("Found " + TerminalText.count(obstacles.size(), "thing") + " in the way.");
        }
        if (!json.wanted()) {
            output().line("Nothing stands in the way.");
        }
    }

    private static boolean isJar(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
    }

    /** Findings of which the same is said, such as the settings without effect, share their explanation. */
    private void print(String heading, List<Finding> findings) {
        Map<List<String>, List<String>> subjectsByExplanation = new LinkedHashMap<>();
        findings.forEach(finding -> subjectsByExplanation
                .computeIfAbsent(explanation(finding), unused -> new ArrayList<>())
                .add(finding.subject()));
        if (!findings.isEmpty()) {
            output().line(heading);
        }
        subjectsByExplanation.forEach((explanation, subjects) -> {
            subjects.forEach(subject -> output().line("  " + TerminalText.cell(subject)));
            explanation.forEach(line -> output().line("      " + TerminalText.cell(line)));
            output().line("");
        });
    }

    private static List<String> explanation(Finding finding) {
        List<String> lines = new ArrayList<>(List.of(finding.problem()));
        List<String> places = finding.where();
        if (!places.isEmpty()) {
            int more = places.size() - PLACES_SHOWN;
            lines.add("In " + String.join(", ", places.subList(0, Math.min(places.size(), PLACES_SHOWN)))
                    + (more > 0 ? " and " + more + " more" : ""));
        }
        if (!finding.wayRound().isEmpty()) {
            lines.add(finding.wayRound());
        }
        return lines;
    }

    private static Map<String, Object> fields(Finding finding) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("kind", finding.kind().name().toLowerCase(Locale.ROOT));
        fields.put("subject", finding.subject());
        fields.put("problem", finding.problem());
        fields.put("where", finding.where());
        fields.put("wayRound", finding.wayRound());
        return fields;
    }
}
