package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.config.Settings;
import io.gale.text.Json;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts a real JVM with a worker's flags and environment, and asks it for its properties. */
class WorkerCommandTest {
    private Path home;

    @BeforeEach
    void makeFolder(@TempDir Path folder) throws IOException {
        home = folder.resolve("a worker's folder");
        Files.createDirectories(home.resolve("tmp"));
    }

    @Test
    void secretsInTheVariablesForJvmOptionsArriveAndAreNotEchoed() throws Exception {
        Map<String, String> variables = Map.of(
                "JAVA_TOOL_OPTIONS", "-Dplain=1 -Dtool.password='hunter2 #a'",
                "_JAVA_OPTIONS", "-Dlast.token=hunter2$b",
                "JDK_JAVA_OPTIONS", "--add-opens java.base/java.io=ALL-UNNAMED '-Djdk.secret=hunter2 \\c' -Dsaid='\"'");

        String output = run(command(Map.of(), Map.of("topology.environment", variables)));

        assertThat(output.lines().filter(line -> line.contains("Picked up")))
                .hasSize(3)
                .noneMatch(line -> line.contains("hunter2"));
        assertThat(output.lines().map(String::strip))
                .contains("plain = 1", "tool.password = hunter2 #a", "last.token = hunter2$b")
                .contains("jdk.secret = hunter2 \\c", "said = \"");
    }

    @Test
    void nativeLibrariesAreSoughtInTheJarThenWhereTheHostSaysThenWhereTheJvmWouldLook() throws Exception {
        WorkerCommand command = command(
                Map.of("java.library.path", "/opt/native::/opt/more"),
                Map.of("topology.environment", Map.of("LD_LIBRARY_PATH", "/own")));

        assertThat(command.environment(home).get("LD_LIBRARY_PATH"))
                .matches("/code/resources/\\w+-\\w+:/code/resources:/own:/opt/native:/opt/more");
        assertThat(run(command))
                .containsSubsequence("java.library.path = /code/resources/", "/own", "/opt/native", "/usr/lib");
    }

    @Test
    void aLibraryPathAmongTheUsersOptionsPrevails() throws Exception {
        Map<String, String> variables = Map.of("JAVA_TOOL_OPTIONS", "-Djava.library.path=/own");

        assertThat(run(command(Map.of(), Map.of("topology.environment", variables))))
                .contains("java.library.path = /own\n");
    }

    private WorkerCommand command(Map<String, Object> host, Map<String, Object> topology) {
        WorkerLaunch launch = new WorkerLaunch("t-1-1", "s", "host", "127.0.0.1", 6700, "/code", "", Json.write(host));
        return new WorkerCommand(new WorkerLauncher.Request(launch, List.of(), topology, 64), new Settings(host));
    }

    private String run(WorkerCommand command) throws IOException, InterruptedException {
        List<String> all = command.words("-Dmark", home, home, home.resolve("launch.json"));
        List<String> words = new ArrayList<>(all.subList(0, all.indexOf("-cp")));
        words.addAll(List.of("-XshowSettings:properties", "-version"));
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().putAll(command.environment(home));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
