package io.gale.state.window;

import static java.util.Objects.requireNonNull;

import io.gale.format.NewerFormatException;
import io.gale.state.StateCodec;
import io.gale.window.Progress;
import io.gale.window.Snapshot;
import io.gale.window.Stamped;
import io.gale.window.Windows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;

/**
 * One task's windows as entries of a state. Values are Base64 text, which any provider can hold and which cannot be
 * changed in place, so a checkpoint costs what has changed and not what the windows hold.
 *
 * <pre>
 * ARRIVAL    a tuple and its time, from when it enters until a window has listed it as expired
 * standing   the format, the {@link Progress}, and which tuples have expired
 * left/N     the ids of tuples that left the windows in one recent checkpoint
 * failed/N   the same for tuples whose window's output has failed
 * </pre>
 */
final class WindowStore {
    private static final int FORMAT = 1;
    private static final String STANDING = "standing";

    private final KeyValueState<String, String> state;
    private final StateCodec codec;

    /** By arrival: the tuples that have entered since the last save. */
    private final Map<Long, Stamped<Tuple>> unsaved = new HashMap<>();

    /** The arrivals of the tuples that have been released, and are stored or unsaved. */
    private final Set<Long> released = new HashSet<>();

    private @Nullable Progress saved;

    WindowStore(KeyValueState<String, String> state, StateCodec codec) {
        this.state = state;
        this.codec = codec;
    }

    /** Returns the windows as they were saved, if they ever were. */
    Optional<Snapshot<Tuple>> load() {
        String standing = state.get(STANDING);
        if (standing == null) {
            return Optional.empty();
        }
        long[] numbers = (long[]) decode(standing);
        if (numbers[0] != FORMAT) {
            throw new IllegalStateException(
                    NewerFormatException.describe("The state of the windows", numbers[0], FORMAT));
        }
        Progress progress =
                new Progress(numbers[1], (int) numbers[2], (int) numbers[3], numbers[4], numbers[5], numbers[6]);
        Map<Long, Stamped<Tuple>> held = new HashMap<>();
        for (Map.Entry<String, String> entry : state) {
            if (Character.isDigit(entry.getKey().charAt(0))) {
                long arrival = Long.parseLong(entry.getKey());
                Object[] parts = (Object[]) decode(entry.getValue());
                held.put(arrival, new Stamped<>((Tuple) parts[0], (Long) parts[1], arrival));
            }
        }
        List<Stamped<Tuple>> expired = new ArrayList<>();
        Arrays.stream(numbers).skip(7).forEach(arrival -> {
            expired.add(requireNonNull(held.remove(arrival)));
            released.add(arrival);
        });
        saved = progress;
        return Optional.of(new Snapshot<>(progress, List.copyOf(held.values()), expired));
    }

    void entered(Stamped<Tuple> entry) {
        unsaved.put(entry.arrival(), entry);
    }

    void released(Stamped<Tuple> entry) {
        released.add(entry.arrival());
    }

    /** Brings the state up to date with the windows. */
    void save(Windows<Tuple> windows) {
        Progress progress = windows.progress();
        List<Long> expired = windows.expired().stream().map(Stamped::arrival).toList();
        if (progress.equals(saved) && expired.size() == released.size()) {
            return;
        }
        expired.forEach(released::remove);
        for (Long gone : released) {
            if (unsaved.remove(gone) == null) {
                state.delete(gone.toString());
            }
        }
        released.clear();
        released.addAll(expired);
        unsaved.forEach((arrival, entry) ->
                state.put(arrival.toString(), encode(new Object[] {plain(entry.element()), entry.time()})));
        unsaved.clear();
        LongStream head = LongStream.of(
                FORMAT,
                progress.arrivals(),
                progress.admitted(),
                progress.shown(),
                progress.sinceTrigger(),
                progress.lastEnd(),
                progress.watermark());
        state.put(
                STANDING,
                encode(LongStream.concat(head, expired.stream().mapToLong(Long::longValue))
                        .toArray()));
        saved = progress;
    }

    /** Returns the batches of ids that are stored under a prefix, by number. */
    SortedMap<Long, long[]> loadIds(String prefix) {
        SortedMap<Long, long[]> batches = new TreeMap<>();
        for (Map.Entry<String, String> entry : state) {
            if (entry.getKey().startsWith(prefix)) {
                batches.put(
                        Long.parseLong(entry.getKey().substring(prefix.length())), (long[]) decode(entry.getValue()));
            }
        }
        return batches;
    }

    void putIds(String prefix, long number, long[] ids) {
        state.put(prefix + number, encode(ids));
    }

    void deleteIds(String prefix, long number) {
        state.delete(prefix + number);
    }

    /** So that windows have one form, also with a Kryo that would store the name of the engine's class. */
    private static Tuple plain(Tuple tuple) {
        return tuple.getClass() == TupleImpl.class ? tuple : new TupleImpl(tuple);
    }

    private String encode(Object value) {
        return Base64.getEncoder().encodeToString(codec.write(value));
    }

    private Object decode(String text) {
        return codec.read(Base64.getDecoder().decode(text));
    }
}
