package io.gale.supervisor;

import io.gale.cluster.Directive;
import io.gale.cluster.SlotReport;
import io.gale.cluster.SupervisorInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A supervisor's slots. It has no thread or clock of its own: one thread calls it, which may be a simulation's. */
final class Slots {
    private final SlotKeeper.Site site;
    private final Map<Integer, SlotKeeper> keepers = new TreeMap<>();

    Slots(SlotKeeper.Site site) {
        this.site = site;
    }

    SlotKeeper at(int port) {
        return keepers.computeIfAbsent(port, unused -> new SlotKeeper(port, site));
    }

    /** Returns the JVM of a topology's worker, if it has one that is up. */
    Optional<ProcessHandle> processAt(int port, String topologyId) {
        return Optional.ofNullable(keepers.get(port)).flatMap(slot -> slot.processOf(topologyId));
    }

    void forEach(Consumer<SlotKeeper> action) {
        keepers.values().forEach(action);
    }

    /** Gives each slot the directive that names it, and empties the rest. */
    void obey(List<Directive> directives) {
        SupervisorInfo info = site.supervisor();
        Map<Integer, Directive> wanted = new HashMap<>();
        for (Directive directive : directives) {
            directive.topology().workers().stream()
                    .filter(worker -> worker.supervisorId().equals(info.id()))
                    .forEach(worker -> wanted.put(worker.port(), directive));
        }
        wanted.keySet().stream().filter(info.ports()::contains).forEach(this::at);
        keepers.forEach((port, slot) -> slot.want(wanted.get(port)));
    }

    /**
     * Describes the supervisor, less the ports where no worker can start: those that other programs have taken and,
     * while the disk is full, the empty ones and those whose launch has failed. Nimbus moves work off such a port.
     */
    SupervisorInfo offer() {
        SupervisorInfo info = site.supervisor();
        boolean diskFull = keepers.values().stream().anyMatch(SlotKeeper::lacksRoom);
        return info.withPorts(info.ports().stream()
                .filter(port -> {
                    SlotKeeper slot = keepers.get(port);
                    return slot == null
                            ? !diskFull
                            : !slot.isPortTaken() && !slot.lacksRoom() && !(diskFull && slot.isEmpty());
                })
                .toList());
    }

    List<SlotReport> inUse() {
        return keepers.values().stream()
                .filter(slot -> !slot.isEmpty())
                .map(SlotKeeper::report)
                .toList();
    }
}
