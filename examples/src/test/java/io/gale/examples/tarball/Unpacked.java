package io.gale.examples.tarball;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gale.boot.Installation;
import io.gale.examples.harness.Programs;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The tarball, unpacked and read-only, and a user who is not root. Under root, that user is another one. */
final class Unpacked {
    private static final String NOBODY = "65534";

    private final TestCluster machine;
    private final Path home;
    private final Path userHome;
    private final List<String> asUser = new ArrayList<>();

    /** Works in a folder whose parents every user can enter. */
    Unpacked(TestCluster machine, Path folder) throws IOException {
        this.machine = machine;
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        String name = "gale-" + Installation.version();
        home = folder.toRealPath().resolve("café " + name);
        userHome = folder.toRealPath().resolve("my home");
        Path tarball = TestCluster.HOME.resolve("target/" + name + ".tar.gz");
        run("sh", "-c", "umask 077; tar xpzf \"$0\" -C \"$1\"", tarball, folder);
        Files.move(folder.resolve(name), home);
        run("chmod", "-R", "a-w", home);
        Files.createDirectory(userHome);
        if (Files.getAttribute(userHome, "unix:uid").equals(0)) {
            String setpriv = Programs.require("setpriv").toString();
            asUser.addAll(List.of(setpriv, "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"));
            run("chown", NOBODY, userHome);
            ProcessBuilder probe = builder(Path.of("test"), "-x", System.getProperty("java.home"), "-a", "-x", folder);
            assumeTrue(machine.launch(probe).result().status() == 0, "No other user can reach this JDK and " + folder);
        }
    }

    /** Returns the folder that holds {@code bin}. Its name has a space and an accent. */
    Path home() {
        return home;
    }

    /** Returns the only folder that the user can write, apart from the system's temporary one. */
    Path userHome() {
        return userHome;
    }

    /** Prepares {@code bin/storm}. */
    ProcessBuilder storm(Object... args) {
        return builder(home.resolve("bin/storm"), args);
    }

    /** Prepares a program for the user, with no variable that names a folder of Gale's. */
    ProcessBuilder builder(Path program, Object... args) {
        List<String> words = new ArrayList<>(asUser);
        words.add(program.toString());
        Arrays.stream(args).map(String::valueOf).forEach(words::add);
        ProcessBuilder builder = new ProcessBuilder(words).directory(userHome.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("HOME", userHome.toString());
        return builder;
    }

    private void run(Object... words) {
        machine.launch(new ProcessBuilder(
                        Arrays.stream(words).map(String::valueOf).toList()))
                .result()
                .succeeded();
    }
}
