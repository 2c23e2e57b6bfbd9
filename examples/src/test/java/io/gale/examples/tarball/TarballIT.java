package io.gale.examples.tarball;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.boot.Installation;
import io.gale.cluster.Folders;
import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.examples.harness.Command;
import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Manual;
import io.gale.examples.harness.Ports;
import io.gale.examples.harness.Programs;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import io.gale.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The tarball as a user gets it, and the pages that tell of it. */
class TarballIT {
    @TempDir
    static Path folder;

    @RegisterExtension
    static final TestCluster machine = TestCluster.empty();

    private static Unpacked gale;

    @BeforeAll
    static void unpack() throws IOException {
        gale = new Unpacked(machine, folder);
    }

    @Test
    void theDemoRunsThroughALinkWithNoWarning() throws IOException {
        Path link =
                Files.createSymbolicLink(folder.resolve("storm"), gale.home().resolve("bin/storm"));
        Path text = readable(Files.writeString(folder.resolve("text"), "to be or not to be"));

        Result demo = run(gale.builder(link, "demo", text)).succeeded();

        assertThat(demo.out()).contains("6 words, 4 distinct, all acked");
        assertThat(demo.err()).doesNotContain("WARN", "Building");
    }

    @Test
    void devRunsTheManualsProjectAndKeepsItsFilesInTheUsersHome() throws IOException {
        Path jar = compileProject(
                "submitted", 1, run(gale.storm("classpath")).succeeded().out().strip());
        int uiPort = Ports.free();
        Map<String, Object> ports = Map.of(
                "storm.zookeeper.port", Ports.free(),
                "nimbus.thrift.port", Ports.free(),
                "drpc.port", Ports.free(),
                "drpc.invocations.port", Ports.free(),
                "drpc.http.port", Ports.free(),
                "ui.port", uiPort,
                "supervisor.slots.ports", List.of(Ports.free()));
        Path settings = readable(Files.writeString(folder.resolve("ports.yaml"), Json.write(ports)));
        Path state = gale.userHome().resolve(".local/state/gale");

        Command dev = machine.launch(gale.storm("dev", "--config", settings));
        try {
            dev.awaitOutput("is ready");
            Result submit =
                    run(gale.storm("jar", jar, "Shout", "--config", settings)).succeeded();
            Path artifacts = state.resolve("logs/workers-artifacts");
            await().ignoreExceptions()
                    .until(() -> Files.readString(workerFolder(artifacts).resolve("worker.log"))
                            .lines()
                            .anyMatch(line -> line.matches(".* [A-Z]+!")));

            try (InputStream page =
                    URI.create("http://127.0.0.1:" + uiPort + "/").toURL().openStream()) {
                assertThat(new String(page.readAllBytes(), UTF_8)).contains("shout");
            }
            assertThat(workerFolder(artifacts).resolve("worker.log.jvm")).isEmptyFile();
            assertThat(workerFolder(artifacts).resolve("worker.log")).content().doesNotContain("WARNING");
            assertThat(dev.err() + submit.err()).doesNotContain("WARNING");
        } finally {
            dev.process().destroy();
            dev.result();
        }
        assertThat(List.of(
                        "logs", "storm-local/gale/nimbus", "storm-local/gale/supervisor", "storm-local/gale/zookeeper"))
                .allSatisfy(name -> assertThat(Files.getPosixFilePermissions(state.resolve(name)))
                        .isEqualTo(PosixFilePermissions.fromString("rwx------")));
    }

    @Test
    void theManualsProjectPassesItsTest() throws IOException, ReflectiveOperationException {
        URL jar = compileProject("tested", 2, System.getProperty("java.class.path"))
                .toUri()
                .toURL();
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();

        try (URLClassLoader project = new URLClassLoader(new URL[] {jar}, usual)) {
            thread.setContextClassLoader(project);
            Class<?> test = project.loadClass("ShoutTest");
            test.getMethod("shouts").invoke(test.getConstructor().newInstance());
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    @Test
    void aNamedFolderThatCannotBeWrittenIsRefusedAndNotReplaced() {
        ProcessBuilder logs = gale.storm("nimbus", "-c", "storm.log.dir=logs");
        ProcessBuilder local = gale.storm("nimbus", "-c", "storm.local.dir=data");
        local.environment().put("XDG_STATE_HOME", gale.userHome().resolve("xdg").toString());

        assertThat(run(logs).refusal())
                .contains("Cannot write to " + gale.home().resolve("logs"), "storm.log.dir");
        assertThat(run(local).refusal())
                .contains("Cannot write to " + gale.home().resolve("data"), "storm.local.dir");
        assertThat(gale.userHome().resolve("xdg/gale/logs/nimbus.log")).exists();
    }

    @Test
    void theExamplesScriptsRunWithoutBuilding() {
        assertThat(run(gale.builder(gale.home().resolve("examples/hashtags/run"), "--help"))
                        .succeeded()
                        .out())
                .contains("--redis");
        assertThat(run(gale.builder(gale.home().resolve("examples/benchmark"), "--help"))
                        .succeeded()
                        .out())
                .contains("--warm-up");
    }

    @Test
    void theListOfLicencesIsTrueToTheJars() throws IOException {
        Libraries bundled = Libraries.under(gale.home());
        Path licences = gale.home().resolve("licenses");
        String[] sections = Files.readString(licences.resolve("README.md")).split("(?m)^## ", -1);
        List<String> folders = find("`(.+?)`", sections[2]);

        assertThat(find("`(.+?)`", sections[1])).containsExactlyInAnyOrderElementsOf(bundled.jars());
        assertThat(bundled.shadedCode()).allMatch(entry -> folders.stream().anyMatch(entry::startsWith));
        assertThat(folders).allMatch(listed -> bundled.ownEntries().contains(listed));
        String notices = Files.readString(licences.resolve("NOTICES.txt"));
        assertThat(bundled.notices())
                .isNotEmpty()
                .allSatisfy((jar, notice) -> assertThat(notices).as(jar).containsIgnoringWhitespaces(notice));
        assertThat(find("]\\((.+?)\\)", sections[0]))
                .isNotEmpty()
                .allMatch(text -> Files.exists(licences.resolve(text)));
        assertThat(gale.home().resolve("LICENSE")).content().contains("Apache License");
    }

    @Test
    void systemdAcceptsTheUnits() throws IOException {
        List<String> verify =
                new ArrayList<>(List.of(Programs.require("systemd-analyze").toString(), "verify", "--man=no"));
        Path installed = Files.createSymbolicLink(folder.resolve("installed"), gale.home());
        for (String daemon : List.of("nimbus", "supervisor", "ui", "drpc")) {
            String name = "gale-" + daemon + ".service";
            String unit = Files.readString(gale.home().resolve("conf/systemd").resolve(name));
            assertThat(unit.lines()).contains("User=gale", "ExecStart=/opt/gale/bin/storm " + daemon);
            assertThat(unit.contains("\nKillMode=process\n")).isEqualTo(daemon.equals("supervisor"));
            String here = unit.replace("/opt/gale", installed.toString());
            verify.add(readable(Files.writeString(folder.resolve(name), here)).toString());
        }

        // A directive that it does not understand gets only a warning.
        assertThat(run(new ProcessBuilder(verify)).succeeded().err()).doesNotContain("gale-");
    }

    @Test
    void theSampleSettingsAreValidAndInTheManual() throws IOException {
        String shipped = Files.readString(gale.home().resolve("conf/storm.yaml"));
        String page = Files.readString(gale.home().resolve("docs/production.md"));
        List<String> samples = List.of(
                String.join("\n", find("(?m)^# ([a-z.]+: .*)$", shipped)),
                find("(?s)/etc/gale/storm.yaml <<END\n(.*?)END", page).get(0));

        for (String sample : samples) {
            Map<String, Object> settings = ConfigFiles.read(Files.writeString(folder.resolve("sample.yaml"), sample));
            ConfigRules.check(settings);
            assertThat(settings).containsKey("gale.key.file");
            assertThat(gale.home().resolve("docs/settings.md"))
                    .content()
                    .contains(settings.keySet().stream()
                            .map(key -> "| `" + key + "`")
                            .toList());
        }
    }

    @Test
    void whatTheManualLinksToAndTheFoldersForPlugInsAreThere() throws IOException {
        for (Path page : Folders.list(gale.home().resolve("docs"))) {
            if (page.toString().endsWith(".md")) {
                assertThat(find("]\\(([\\w./-]+)[#)]", Files.readString(page)))
                        .allSatisfy(
                                link -> assertThat(page.resolveSibling(link)).exists());
            }
        }
        assertThat(gale.home().resolve("extlib")).isEmptyDirectory();
        assertThat(gale.home().resolve("extlib-daemon")).isEmptyDirectory();
    }

    @Test
    void theManualNamesThisVersion() throws IOException {
        String pages = Files.readString(gale.home().resolve("docs/start.md"))
                + Files.readString(gale.home().resolve("docs/production.md"));

        assertThat(find("(?:gale-|io\\.gale<.*<version>)(\\d+(\\.\\d+)+)", pages))
                .containsOnly(Installation.version());
    }

    /** Compiles the first classes of start.md into a jar. */
    private static Path compileProject(String name, int classes, String classPath) throws IOException {
        Path project = Files.createDirectory(folder.resolve(name));
        // The launcher expands a *, and the compiler in this JVM does not.
        List<String> entries = new ArrayList<>();
        for (String entry : classPath.split(":", -1)) {
            List<Path> paths = entry.endsWith("*") ? Folders.list(Path.of(entry).getParent()) : List.of(Path.of(entry));
            paths.forEach(path -> entries.add(path.toString()));
        }
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-cp", String.join(":", entries)));
        for (String code : Manual.blocks("start.md", "java").subList(0, classes)) {
            Path source = project.resolve(find("public class (\\w+)", code).get(0) + ".java");
            javac.add(Files.writeString(source, code).toString());
        }
        Jars.run("javac", javac);
        return readable(Jars.pack(folder.resolve(name + ".jar"), project));
    }

    private static Path workerFolder(Path artifacts) throws IOException {
        return Folders.list(Folders.list(artifacts).get(0)).get(0);
    }

    private static Path readable(Path file) throws IOException {
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static Result run(ProcessBuilder builder) {
        return machine.launch(builder).result();
    }
}
