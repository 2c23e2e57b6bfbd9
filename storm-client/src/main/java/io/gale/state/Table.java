package io.gale.state;

import static java.util.Objects.requireNonNull;

import io.gale.task.ArrayKeys;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A map with a prepared and a committed version behind it. Thread-safe.
 *
 * <p>A bolt may keep any value that it has put or got, and change it in place at any later time. So every mutable value
 * that it has ever had is compared with its image at every prepare.
 *
 * @param <I> the image of an entry
 */
public final class Table<K, V, I> implements Iterable<Map.Entry<K, V>> {
    private final Imaging<K, V, I> imaging;

    // Guarded by this. Iterators walk the slots while they change.
    private final Map<Object, Slot> slots = new ConcurrentHashMap<>();
    private final Set<Slot> watched = new LinkedHashSet<>();
    private final Map<Slot, Change<I>> prepared = new LinkedHashMap<>();

    /** What a commit does to one key. A null image stands for its absence. */
    public record Change<I>(@Nullable I before, @Nullable I after) {}

    private final class Slot {
        final K key;
        boolean present;

        /** Null until it is asked for, while it is as committed. */
        @Nullable
        V value;

        @Nullable
        I committed;

        /** The object that a rollback took out. If the bolt goes on changing that and not its successor, it returns. */
        @Nullable
        V displaced;

        @Nullable
        I displacedImage;

        Slot(K key) {
            this.key = key;
        }

        void set(@Nullable V next) {
            present = next != null;
            value = next;
            displaced = null;
            displacedImage = null;
        }

        @Nullable
        I image() {
            if (!present) {
                return null;
            }
            return value == null ? committed : imaging.image(key, value, committed);
        }

        boolean mayChangeUnseen() {
            return displaced != null || (value != null && !Immutables.includes(value));
        }
    }

    public Table(Imaging<K, V, I> imaging) {
        this.imaging = imaging;
    }

    /** Adds an entry that was committed in an earlier life. */
    public synchronized void recall(K key, I image) {
        Slot slot = slotFor(key);
        slot.present = true;
        slot.committed = image;
    }

    public synchronized void put(K key, V value) {
        requireNonNull(value, "A state holds no null values. Delete the key instead.");
        Slot slot = slotFor(key);
        slot.set(value);
        watched.add(slot);
    }

    public synchronized @Nullable V get(K key) {
        Slot slot = slots.get(ArrayKeys.wrap(key));
        if (slot == null) {
            return null;
        }
        if (slot.present && slot.value == null) {
            slot.value = imaging.restore(requireNonNull(slot.committed));
            if (slot.mayChangeUnseen()) {
                watched.add(slot);
            }
        }
        return slot.value;
    }

    public synchronized @Nullable V delete(K key) {
        V old = get(key);
        Slot slot = slots.get(ArrayKeys.wrap(key));
        if (slot != null) {
            slot.set(null);
            watched.add(slot);
        }
        return old;
    }

    /** Entries may be put and deleted meanwhile, also through the iterator. */
    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return new Entries<>(this, slots.values().stream().map(slot -> slot.key).iterator());
    }

    /** Sets aside the changes since the last commit, and returns them. If it throws, it has set aside nothing. */
    @SuppressWarnings("ReferenceEquality") // An image that shows the same is the same object.
    public synchronized List<Change<I>> prepare() {
        if (!prepared.isEmpty()) {
            throw new IllegalStateException(
                    "The changes that were prepared before are neither committed nor rolled back");
        }
        Map<Slot, Change<I>> changes = new LinkedHashMap<>();
        for (Slot slot : watched) {
            I image = slot.image();
            if (image == slot.committed && isDisplacedInUse(slot)) {
                slot.set(slot.displaced);
                image = slot.image();
            }
            if (image != slot.committed) {
                slot.displaced = null;
                slot.displacedImage = null;
                changes.put(slot, new Change<>(slot.committed, image));
            }
        }
        prepared.putAll(changes);
        releaseWatched();
        return List.copyOf(changes.values());
    }

    /** Makes what was prepared the committed version. */
    public synchronized void commit() {
        prepared.forEach((slot, change) -> slot.committed = change.after());
        List<Slot> settled = List.copyOf(prepared.keySet());
        prepared.clear();
        settled.stream().filter(slot -> !watched.contains(slot)).forEach(this::dropIfEmpty);
    }

    /** Goes back to the committed version. */
    public synchronized void rollback() {
        watched.addAll(prepared.keySet());
        prepared.clear();
        watched.forEach(this::revert);
        releaseWatched();
    }

    private Slot slotFor(K key) {
        return slots.computeIfAbsent(ArrayKeys.wrap(key), absent -> new Slot(key));
    }

    @SuppressWarnings("ReferenceEquality") // As above.
    private boolean isDisplacedInUse(Slot slot) {
        return slot.displaced != null
                && imaging.image(slot.key, slot.displaced, slot.displacedImage) != slot.displacedImage;
    }

    @SuppressWarnings("ReferenceEquality") // As above.
    private void revert(Slot slot) {
        V value = slot.value;
        if (value != null && !Immutables.includes(value)) {
            I image = imageIfPossible(slot);
            if (image != null && image == slot.committed) {
                return;
            }
            slot.displaced = value;
            slot.displacedImage = image;
        }
        slot.value = null;
        slot.present = slot.committed != null;
    }

    /** A value that has no image may be the very reason for the rollback, and has been reported then. */
    private @Nullable I imageIfPossible(Slot slot) {
        try {
            return slot.image();
        } catch (RuntimeException e) {
            return null;
        }
    }

    private void releaseWatched() {
        for (Iterator<Slot> all = watched.iterator(); all.hasNext(); ) {
            Slot slot = all.next();
            if (!slot.mayChangeUnseen()) {
                all.remove();
                dropIfEmpty(slot);
            }
        }
    }

    private void dropIfEmpty(Slot slot) {
        if (!slot.present && slot.committed == null && !prepared.containsKey(slot)) {
            slots.remove(ArrayKeys.wrap(slot.key));
        }
    }
}
