package io.gale.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.check.Sources;
import io.gale.cli.base.Output;
import io.gale.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code storm check} on jars that were compiled for a Storm with more in it than Gale has. */
class CheckCommandTest {
    private static final String GONE = "org.apache.storm.utils.Utils.gone(): void";
    private static final String CALL_GONE = "org.apache.storm.utils.Utils.gone();";
    private static final String MAIN = "public class Main { public static void main(String[] args) throws Exception {"
            + " org.apache.storm.utils.Utils.uuid(); %s } }";

    @TempDir
    static Path folder;

    private static Map<String, byte[]> classes;

    private record Report(int status, String out, String err) {
        List<String> subjects(String part) {
            List<?> findings = (List<?>) Json.parseObject(out).get(part);
            return findings.stream()
                    .map(finding -> (String) ((Map<?, ?>) finding).get("subject"))
                    .toList();
        }
    }

    @BeforeAll
    static void compile() throws IOException {
        Map<String, String> sources = new HashMap<>();
        sources.put(
                "org.apache.storm.utils.Utils",
                "public class Utils { public static String uuid() { return null; } public static void gone() {} }");
        sources.put("org.apache.storm.topology.TopologyBuilder", "public class TopologyBuilder {}");
        sources.put("org.apache.storm.shade.com.google.Lists", "public class Lists {}");
        sources.put("backtype.storm.Config", "public class Config {}");
        sources.put(
                "org.apache.storm.redis.Store",
                "public class Store { public Store() { org.apache.storm.utils.Utils.uuid(); } }");
        sources.put("net.library.Client", """
                public class Client {
                    public void send() {}
                    public void legacy() { %1$s }
                    public static class Task implements Runnable { public void run() { %1$s } }
                    public static class Saved implements java.io.Serializable { backtype.storm.Config unread; }
                }""".formatted(CALL_GONE));
        sources.put("org.apache.storm.security.auth.AutoTGT", "public class AutoTGT {}");
        sources.put("org.apache.storm.hdfs.security.Login", """
                public class Login {
                    public Login(boolean automatic) { if (automatic) new org.apache.storm.security.auth.AutoTGT(); }
                }""");
        sources.put("com.hdfs.Main", MAIN.formatted("new org.apache.storm.hdfs.security.Login(false);"));
        sources.put("net.library.Tool", "public class Tool { public static void main(String[] args) {} }");
        sources.put("com.clean.Main", MAIN.formatted("new net.library.Client().send();"));
        sources.put("com.calls.Main", MAIN.formatted("new net.library.Client().legacy();"));
        sources.put("com.hands.Main", MAIN.formatted("new Thread(new net.library.Client.Task());"));
        sources.put("com.names.Main", MAIN.formatted("Class.forName(\"net.library.Client$Task\");"));
        sources.put("com.saves.Main", MAIN.formatted("new net.library.Client.Saved();"));
        sources.put("com.spare.Main", MAIN.formatted(""));
        sources.put("com.spare.bolts.ByReflection", "public class ByReflection { void run() { " + CALL_GONE + " } }");
        sources.put("com.redis.Main", MAIN.formatted("new org.apache.storm.redis.Store();"));
        sources.put(
                "com.aged.Main",
                MAIN.formatted("new backtype.storm.Config(); new org.apache.storm.shade.com.google.Lists();"));
        sources.put("com.leans.Main", MAIN.formatted("new net.library.Client().send();"));
        sources.put("com.leans.tools.Admin", "public class Admin extends org.tool.kit.cli.Base {}");
        sources.put("com.leans.shaded.logs.Bridge", "public class Bridge { void run() { " + CALL_GONE + " } }");
        sources.put("org.tool.kit.cli.Base", "public class Base {}");
        sources.put("javax.xml.bind.DatatypeConverter", "public class DatatypeConverter {}");
        sources.put("com.java8.Main", MAIN.formatted(""));
        sources.put("com.java8.Hex", "public class Hex { Object hex = new javax.xml.bind.DatatypeConverter(); }");
        sources.put("com.tunes.Main", MAIN.formatted("""
                String[] keys = {"topology.auto-credentials", "topology.producer.batch.size", "topology.workers", "my.key"};
                """));
        classes = Sources.compile(folder.resolve("classes"), sources);
    }

    @Test
    void whatOnlyALibrarysUnusedCodeNeedsIsANote() throws IOException {
        Report report = checkJson(jar("com/clean/", "net/"));

        assertThat(report.status()).isZero();
        assertThat(report.subjects("obstacles")).isEmpty();
        assertThat(report.subjects("notes")).containsExactly("backtype.storm.Config", GONE);
    }

    @Test
    void aLibrarysCodeStandsInTheWayOnceAnythingCanRunIt() throws IOException {
        for (String program : List.of("com/calls/", "com/hands/", "com/names/")) {
            assertThat(checkJson(jar(program, "net/")).subjects("obstacles"))
                    .as(program)
                    .containsExactly(GONE);
        }
        assertThat(checkJson(jar("com/saves/", "net/")).subjects("obstacles")).containsExactly("backtype.storm.Config");
        Path flux = jar(Map.of("flux.yaml", bytes("className: net.library.Client$Task")), "com/clean/", "net/");
        assertThat(checkJson(flux).subjects("obstacles")).containsExactly(GONE);
    }

    @Test
    void allOfTheProgramsOwnCodeCountsUnlessAMainIsNamed() throws IOException {
        Path jar = jar("com/spare/");

        assertThat(check(jar)).isEqualTo(new Report(1, """
                In the way:
                  org.apache.storm.utils.Utils.gone(): void
                      Gale lacks it.
                      In com.spare.bolts.ByReflection.run
                      It is a helper of Storm's own. Write the few lines in your own code.

                """, "storm check: Found 1 thing in the way.\n"));
        assertThat(check(jar, "--main", "com.spare.Main").status()).isZero();
        assertThat(check(jar, "--main", "Main").err()).contains("no class Main");
        assertThat(checkJson(jar("com/spare/bolts/")).subjects("obstacles")).containsExactly(GONE);
    }

    @Test
    void oldNamesAndStormsPrivateLibrariesHaveWaysRound() throws IOException {
        assertThat(check(jar("com/aged/")).out())
                .containsSubsequence(
                        "backtype.storm.Config", "before Storm 1.0", "shade.com.google.Lists", "storm-shaded-deps");
        assertThat(checkJson(jar("com/aged/", "org/apache/storm/shade/")).subjects("obstacles"))
                .containsExactly("backtype.storm.Config");
    }

    @Test
    void aLibraryThatTheJarFoundInStormsFoldersOrInJava8StandsInTheWay() throws IOException {
        Report alone = checkJson(jar("com/leans/Main", "com/leans/tools/"));

        assertThat(alone.subjects("obstacles")).containsExactly("net.library");
        assertThat(alone.subjects("notes")).containsExactly("org.tool.kit");
        assertThat(check(jar("com/leans/Main"), "--jars", jar("net/")).status()).isZero();
        assertThat(check(jar("com/java8/")).out())
                .containsSubsequence("In the way", "javax.xml.bind.DatatypeConverter", "com.java8.Hex", "Java 8");
        assertThat(check(jar("com/java8/", "javax/")).status()).isZero();
    }

    @Test
    void aLibraryThatWasRenamedIntoTheProgramsPackagesIsStillALibrary() throws IOException {
        Report report = checkJson(jar("com/leans/", "net/", "org/tool/"));

        assertThat(report.status()).isZero();
        assertThat(report.out()).contains("com.leans.shaded.logs.Bridge");
    }

    @Test
    void filesInTheWrongPlacesAreRefusedWithTheRightOnes() throws IOException {
        Path jar = jar("com/tunes/");
        Path copy = Files.writeString(folder.resolve("storm.yaml.bak"), "# Only a comment");

        assertThat(check(copy).status()).isZero();
        assertThat(check(jar, jar).err()).contains("--jars");
        assertThat(check(copy, jar).err()).contains("jar, then the storm.yaml");
        assertThat(check(copy, "--main", "com.tunes.Main").err()).contains("needs the jar");
    }

    @Test
    void aBundledConnectorIsFineAndACopyOfStormIsNot() throws IOException {
        Path connector = jar("org/apache/storm/redis/");

        assertThat(check(jar("com/redis/", "org/apache/storm/redis/")).out()).isEqualTo("Nothing stands in the way.\n");
        assertThat(check(jar("com/redis/"), "--jars", connector).status()).isZero();
        assertThat(check(jar("com/redis/")).out()).contains("In the way", "org.apache.storm:storm-redis");
        assertThat(checkJson(jar("com/redis/", "org/")).subjects("obstacles")).containsExactly("A copy of Storm");
    }

    @Test
    void whatHadoopsLoginNeedsOnlyWithAutomaticCredentialsIsANote() throws IOException {
        Report report = checkJson(jar("com/hdfs/", "org/apache/storm/hdfs/"));

        assertThat(report.status()).isZero();
        assertThat(report.subjects("notes")).containsExactly("org.apache.storm.security.auth.AutoTGT");
    }

    @Test
    void settingsThatTheCodeNamesAreNotes() throws IOException {
        Report report = checkJson(jar("com/tunes/"));

        assertThat(report.status()).isZero();
        assertThat(report.subjects("notes"))
                .containsExactly("topology.auto-credentials", "topology.producer.batch.size");
    }

    @Test
    void aClassThatCannotBeReadStandsInTheWayIfItIsNeeded() throws IOException {
        byte[] cut = Arrays.copyOf(classes.get("net/library/Client.class"), 200);
        Map<String, byte[]> broken = Map.of(
                "net/library/Client.class",
                cut,
                "net/library/Unused.class",
                bytes("<html>"),
                "com/clean/Huge.class",
                new byte[17 << 20]);

        Report report = checkJson(jar(broken, "com/clean/"));

        assertThat(report.subjects("obstacles")).containsExactly("com/clean/Huge.class", "net/library/Client.class");
        assertThat(report.subjects("notes")).containsExactly("net/library/Unused.class");
        assertThat(report.out()).contains("over 16 MiB", "damaged");
    }

    @Test
    void noDamageToAClassEndsInAStackTrace() throws IOException {
        Random seeded = new Random(1);
        Map<String, byte[]> whole = Sources.pick(classes, "com/", "net/");
        for (int round = 0; round < 30; round++) {
            Map<String, byte[]> damaged = new TreeMap<>();
            whole.forEach((path, bytes) -> {
                byte[] copy = bytes.clone();
                copy[seeded.nextInt(copy.length)] = (byte) seeded.nextInt(128);
                damaged.put(path, copy);
            });

            assertThat(checkJson(Sources.jar(folder, damaged)).err()).doesNotContain("\tat ");
        }
    }

    @Test
    void aFileThatIsNoJarIsRefusedInOneLine() throws IOException {
        Report report = check(Files.writeString(folder.resolve("page.jar"), "<html>404</html>"));

        assertThat(report.status()).isEqualTo(1);
        assertThat(report.err()).hasLineCount(1).contains("cannot be read as a jar");
    }

    @Test
    void aMultiReleaseJarIsSeenAsThisJavaSeesIt() throws IOException {
        byte[] client = classes.get("net/library/Client.class");
        Map<String, byte[]> versions = Map.of(
                "META-INF/MANIFEST.MF", bytes("Manifest-Version: 1.0\nMulti-Release: true\n"),
                "net/library/Client.class", bytes("for Java 8"),
                "META-INF/versions/11/net/library/Client.class", client,
                "META-INF/versions/99/net/library/Client.class", bytes("for Java 99"));

        assertThat(checkJson(jar(versions, "com/calls/")).subjects("obstacles")).containsExactly(GONE);
    }

    @Test
    void aClassForJava25IsReadOnAnyJava() throws IOException {
        byte[] newer = classes.get("com/spare/bolts/ByReflection.class").clone();
        newer[7] = 69;
        List<String> expected = Runtime.version().feature() < 25 ? List.of("Java 25", GONE) : List.of(GONE);

        assertThat(checkJson(jar(Map.of("com/spare/bolts/ByReflection.class", newer), "com/spare/"))
                        .subjects("obstacles"))
                .isEqualTo(expected);
    }

    @Test
    void everySettingThatIsRefusedOrIgnoredIsNamedAndNoSecret() throws IOException {
        Path yaml = Files.writeString(folder.resolve("secured.yaml"), """
                nimbus.seeds: ["192.0.2.1"]
                nimbus.authorizer: org.apache.storm.security.auth.authorizer.SimpleACLAuthorizer
                nimbus.admins: [storm]
                storm.zookeeper.auth.payload: "storm:hunter2"
                storm.scheduler: org.apache.storm.scheduler.multitenant.MultitenantScheduler
                topology.workers: many
                topology.metrics.consumer.register: [{class: net.library.Client}]
                worker.childopts: -Xmx1g -XX:+UseConcMarkSweepGC -Dpassword=hunter2
                my.own: 1
                """);

        Report alone = checkJson(yaml);
        Report withJar = checkJson(jar("com/redis/", "org/apache/storm/redis/"), yaml);

        assertThat(alone.subjects("obstacles"))
                .containsExactly(
                        "Key or trusted network",
                        "nimbus.authorizer",
                        "storm.scheduler",
                        "storm.zookeeper.auth.payload",
                        "topology.workers");
        assertThat(alone.subjects("notes"))
                .containsExactly("nimbus.admins", "topology.metrics.consumer.register", "worker.childopts");
        assertThat(withJar.subjects("obstacles")).contains("topology.metrics.consumer.register");
        assertThat(alone.out() + alone.err()).doesNotContain("hunter2");
    }

    @Test
    void theClusterConsumerOfStormsSampleFileHasAWayRound() throws IOException {
        Path yaml = Files.writeString(folder.resolve("sample.yaml"), """
                storm.cluster.metrics.consumer.register: [{class: org.apache.storm.metric.LoggingClusterMetricsConsumer}]
                """);

        assertThat(check(yaml).out()).containsSubsequence("In the way", "/metrics");
    }

    @Test
    void eitherChoiceLetsAClustersFileThrough() throws IOException {
        Path conf = Files.createDirectory(folder.resolve("conf"));
        String hosts = "\uFEFFnimbus.seeds: [192.0.2.1]\r\n";
        Path yaml = Files.writeString(conf.resolve("storm.yaml"), hosts);
        assertThat(check(yaml).status()).isEqualTo(1);

        assertThat(check(Files.writeString(yaml, hosts + "gale.network.trusted: true"))
                        .status())
                .isZero();
        Files.createFile(conf.resolve("cluster.key"));
        assertThat(check(Files.writeString(yaml, hosts)).status()).isZero();
    }

    @Test
    void httpsForTheUiTakesTheKeyEvenOnATrustedNetwork() throws IOException {
        String https = "gale.network.trusted: true\nui.https.port: 8443\nui.https.keystore.path: ui.jks\n";
        Path yaml = folder.resolve("https.yaml");

        assertThat(checkJson(Files.writeString(yaml, https)).subjects("obstacles"))
                .containsExactly("ui.https.keystore.path", "ui.https.port");
        assertThat(check(Files.writeString(yaml, https + "gale.key.file: /etc/gale/cluster.key"))
                        .status())
                .isZero();
    }

    @Test
    void theJarsOwnStormYamlIsCheckedAndABrokenFileIsNamed() throws IOException {
        Path jar = jar(Map.of("storm.yaml", bytes("supervisor.run.worker.as.user: true")), "com/tunes/");
        Path broken = Files.writeString(folder.resolve("broken.yaml"), "a: b: c");

        assertThat(checkJson(jar, broken).subjects("obstacles"))
                .containsExactly(broken.toString(), "supervisor.run.worker.as.user");
    }

    private static Path jar(String... starts) throws IOException {
        return jar(Map.of(), starts);
    }

    private static Path jar(Map<String, byte[]> more, String... starts) throws IOException {
        Map<String, byte[]> files = Sources.pick(classes, starts);
        files.putAll(more);
        return Sources.jar(folder, files);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static Report checkJson(Object... args) {
        return check(Stream.concat(Arrays.stream(args), Stream.of("--json")).toArray());
    }

    private static Report check(Object... args) {
        List<String> words = new ArrayList<>(List.of("check"));
        Arrays.stream(args).map(String::valueOf).forEach(words::add);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new Output(new PrintWriter(out), new PrintWriter(err)), words.toArray(String[]::new));
        return new Report(status, out.toString(), err.toString());
    }
}
