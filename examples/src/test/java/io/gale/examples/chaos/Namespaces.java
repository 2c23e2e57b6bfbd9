package io.gale.examples.chaos;

import com.sun.security.auth.module.UnixSystem;
import io.gale.examples.chaos.Host.Role;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Hosts as network namespaces on one bridge. The run first moves into network, mount and process namespaces of its
 * own, so it cannot touch the machine's network or processes, and the kernel removes all of it however the run ends.
 */
final class Namespaces {
    private static final List<String> TOOLS =
            List.of("ip", "ss", "nft", "unshare", "setpriv", "setsid", "mount", "bash");
    private static final String INSIDE = "gale.chaos.inside";
    private static final String SUBNET = "10.77.0.";

    /** The address of the run itself, on the bridge. */
    static final String OWN_ADDRESS = SUBNET + "254";

    private static final AtomicInteger TABLES = new AtomicInteger();

    private Namespaces() {}

    /** Returns why this machine cannot make them. */
    static Optional<String> obstacle() {
        if (new UnixSystem().getUid() != 0) {
            return Optional.of("Making network namespaces needs root. Use sudo, or --loopback for a smaller run.");
        }
        List<String> missing = TOOLS.stream()
                .filter(tool -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .noneMatch(folder -> Files.isExecutable(Path.of(folder, tool))))
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("Not on the PATH: " + String.join(", ", missing)
                        + ". Install iproute2, nftables and util-linux, or use --loopback for a smaller run.");
    }

    static boolean isInside() {
        return Boolean.getBoolean(INSIDE);
    }

    /** Runs a main class inside, and returns its exit status. It dies with this JVM. */
    static int runInside(Class<?> main, List<String> args) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("setpriv", "--pdeathsig", "KILL"));
        words.addAll(List.of("unshare", "--net", "--mount", "--pid", "--mount-proc", "--fork", "--kill-child"));
        // The shell stays as process 1, to reap the workers of killed supervisors.
        words.addAll(List.of("bash", "-c", "\"$@\"; exit $?", "bash", Shell.JAVA));
        words.addAll(Daemon.SMALL_JVM);
        words.addAll(List.of("-D" + INSIDE + "=true", "-cp", System.getProperty("java.class.path"), main.getName()));
        words.addAll(args);
        return new ProcessBuilder(words).inheritIO().start().waitFor();
    }

    /** Makes three hosts for ZooKeeper, two for Nimbus and three for supervisors. The run itself is on the bridge. */
    static List<Host> makeHosts() {
        if (!isInside()) {
            throw new IllegalStateException("This would change the machine's own network");
        }
        here("mount -t tmpfs tmpfs /run"); // Where ip keeps the namespaces' names.
        here("ip link set lo up");
        here("ip link add bridge0 address 02:00:00:00:00:fe type bridge");
        here("ip address add " + OWN_ADDRESS + "/24 dev bridge0");
        here("ip link set bridge0 up");
        List<Host> hosts = new ArrayList<>();
        for (Role role : Role.values()) {
            for (int number = 1; number <= (role == Role.NIMBUS ? 2 : 3); number++) {
                String name = role.name().toLowerCase(Locale.ROOT) + number;
                String address = SUBNET + (hosts.size() + 1);
                here("ip netns add " + name);
                here("ip link add " + name + " up master bridge0 type veth peer name eth0 netns " + name);
                here("ip -n " + name + " address add " + address + "/24 dev eth0");
                here("ip -n " + name + " link set eth0 up");
                here("ip -n " + name + " link set lo up");
                // Linux shares the CPU among sessions, so each host gets one.
                hosts.add(Host.of(name, role, address, List.of("setsid", "--wait", "ip", "netns", "exec", name)));
            }
        }
        return hosts;
    }

    /** Silently drops all packets from and to a host, until the result is run. */
    static Runnable isolate(Host host) {
        return drop(host.address(), SUBNET + "0/24");
    }

    /** Silently drops the packets between two hosts, until the result is run. */
    static Runnable cut(Host one, Host other) {
        return drop(one.address(), other.address());
    }

    /** Resets every TCP connection of a host. */
    static void reset(Host host) {
        reset(host, Subject.NO_PORT);
    }

    /** Resets the TCP connections of a host, but for those to one port, and returns how many there were. */
    static long reset(Host host, int sparedPort) {
        return Shell.run(
                        host.entrance(), "ss", "--kill", "--tcp", "--numeric", "--no-header", "dport != :" + sparedPort)
                .lines()
                .count();
    }

    /** Each cut has a table of its own, so that cuts may overlap. */
    private static Runnable drop(String one, String other) {
        String table = "bridge cut" + TABLES.incrementAndGet();
        String rules = "ip saddr %1$s ip daddr %2$s drop; ip saddr %2$s ip daddr %1$s drop;".formatted(one, other);
        Shell.run(
                List.of(),
                "nft",
                "table " + table + " { chain entering { type filter hook prerouting priority 0; " + rules
                        + " }; chain leaving { type filter hook postrouting priority 0; " + rules + " }; }");
        return () -> here("nft delete table " + table);
    }

    private static void here(String command) {
        Shell.run(List.of(), command.split(" ", -1));
    }
}
