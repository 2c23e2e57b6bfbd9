package io.gale.trident.state;

/**
 * Tells a map state that no other task writes the keys of an update, in any try. Only then may it undo a key that a
 * retry lacks: after a shuffle, another task has it. States are made by users' factories, so the thread carries this.
 */
public final class OwnKeys {
    private static final ThreadLocal<Boolean> UPDATING = ThreadLocal.withInitial(() -> false);

    private OwnKeys() {}

    /** Runs an update of keys that are this task's alone. */
    public static void update(Runnable update) {
        UPDATING.set(true);
        try {
            update.run();
        } finally {
            UPDATING.remove();
        }
    }

    /** Whether this thread is in such an update. */
    public static boolean areUpdated() {
        return UPDATING.get();
    }

    /** Marks an updater whose tuples are always partitioned by the keys that it writes. */
    public interface Updater {}
}
