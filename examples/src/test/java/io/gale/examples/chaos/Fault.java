package io.gale.examples.chaos;

/** The kinds of fault. {@link Saboteur} carries them out. */
enum Fault {
    KILL_WORKER("kill a worker", Toll.WORKERS, false),
    FREEZE_WORKER("freeze a worker", Toll.WORKERS, false),
    KILL_SUPERVISOR("kill a supervisor", Toll.NONE, false),
    FREEZE_SUPERVISOR("freeze a supervisor", Toll.NONE, false),
    KILL_NIMBUS("kill a Nimbus", Toll.NONE, false),
    FREEZE_NIMBUS("freeze a Nimbus", Toll.NONE, false),
    ISOLATE_NIMBUS("isolate a Nimbus", Toll.NONE, true),
    KILL_MEMBER("kill a ZooKeeper", Toll.NONE, false),
    FREEZE_MEMBER("freeze a ZooKeeper", Toll.NONE, true),
    ISOLATE_MEMBER("isolate a ZooKeeper", Toll.NONE, true),
    FREEZE_ENSEMBLE("freeze all ZooKeepers", Toll.NONE, false),
    KILL_HOST("power off a host", Toll.WORKERS, true),
    FREEZE_HOST("freeze a host", Toll.WORKERS, true),
    ISOLATE_HOST("isolate a host", Toll.WORKERS, true),
    CUT_LINK("cut between two hosts", Toll.NONE, true),
    RESET("reset connections", Toll.NONE, true),
    REBALANCE("rebalance", Toll.MOVES, false);

    /** What a fault may cost when it comes alone. */
    enum Toll {
        /** Every worker runs on, and no number fails or is repeated. */
        NONE,
        /** Workers come and go, but no number fails or is repeated. */
        MOVES,
        /** Workers may be replaced, and numbers replayed. */
        WORKERS
    }

    final String label;
    final Toll toll;
    final boolean needsNamespaces;

    Fault(String label, Toll toll, boolean needsNamespaces) {
        this.label = label;
        this.toll = toll;
        this.needsNamespaces = needsNamespaces;
    }
}
