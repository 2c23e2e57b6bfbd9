package io.gale.engine;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Works out which trees a worker's death may have broken: those begun before it was noticed. Later ones only wait
 * in the link to it. The engine uses it under its own lock.
 */
final class Losses {
    private static final int NONE = -1;

    private final Map<InetSocketAddress, Integer> downSinceBeat = new HashMap<>();
    private int lostUpToBeat = NONE;

    void linkDown(InetSocketAddress peer, int beat) {
        downSinceBeat.putIfAbsent(peer, beat);
    }

    void linkUp(InetSocketAddress peer, boolean restarted, int beat) {
        if (restarted) {
            lose(peer, beat);
        }
        downSinceBeat.remove(peer);
    }

    /** Executors that move without a handover, or from a worker that is not there, take nothing with them. */
    void moved(Placement from, Placement to, WorkerAddress self, boolean handedOver, int beat) {
        from.executors().forEach((tasks, worker) -> {
            boolean left = !worker.equals(self) && !worker.equals(to.executors().get(tasks));
            if (left && (!handedOver || downSinceBeat.containsKey(worker.unresolved()))) {
                lose(worker.unresolved(), beat);
            }
        });
        downSinceBeat
                .keySet()
                .retainAll(to.workers().stream().map(WorkerAddress::unresolved).toList());
    }

    private void lose(InetSocketAddress peer, int now) {
        // One beat more, for a tree that passed through a peer which noticed a moment later.
        lostUpToBeat = Math.max(lostUpToBeat, downSinceBeat.getOrDefault(peer, now) + 1);
    }

    /** The last beat of the trees to fail, once. */
    OptionalInt take() {
        OptionalInt lost = lostUpToBeat == NONE ? OptionalInt.empty() : OptionalInt.of(lostUpToBeat);
        lostUpToBeat = NONE;
        return lost;
    }
}
