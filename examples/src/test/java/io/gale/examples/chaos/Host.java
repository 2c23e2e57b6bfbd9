package io.gale.examples.chaos;

import io.gale.examples.harness.Ports;
import java.util.List;
import java.util.stream.Stream;

/**
 * A machine with one daemon.
 *
 * @param entrance the words that run a command on it
 * @param slots the ports of its workers
 */
record Host(String name, Role role, String address, List<String> entrance, List<Integer> slots) {
    private static final int SLOTS = 3;

    enum Role {
        ZOOKEEPER,
        NIMBUS,
        SUPERVISOR
    }

    static Host of(String name, Role role, String address, List<String> entrance) {
        return new Host(
                name,
                role,
                address,
                entrance,
                Stream.generate(Ports::free)
                        .limit(role == Role.SUPERVISOR ? SLOTS : 0)
                        .toList());
    }

    /** With one address there can be one ZooKeeper and one Nimbus, since the settings have one port for each. */
    static List<Host> onLoopback() {
        String address = "127.0.0.1";
        return List.of(
                of("zookeeper", Role.ZOOKEEPER, address, List.of()),
                of("nimbus", Role.NIMBUS, address, List.of()),
                of("supervisor1", Role.SUPERVISOR, address, List.of()),
                of("supervisor2", Role.SUPERVISOR, address, List.of()));
    }
}
