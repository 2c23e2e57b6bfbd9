package io.gale.streams.run;

import static io.gale.streams.value.Parts.cast;

import io.gale.task.ArrayKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.streams.Pair;

/**
 * Brings together the values that two streams have for each key, as a pair of lists. It takes the left stream itself,
 * and the right through {@link #rightSide()}.
 */
public final class CoGroup extends Step {
    private static final long serialVersionUID = 1L;

    /** When it passes on a key, and with which values. */
    public enum Output {
        /** At the end of each window, with all. */
        PER_WINDOW,
        /** After each value, with all so far. */
        ALL_SO_FAR,
        /** After each value, with that one and all so far of the other side. So a join has each row once. */
        NEW_AGAINST_ALL
    }

    private final Output output;
    private Map<Object, Pair<List<Object>, List<Object>>> groups = new LinkedHashMap<>();

    public CoGroup(Output output) {
        this.output = output;
    }

    public Step rightSide() {
        return new RightSide();
    }

    @Override
    void accept(Object value, Surroundings task) {
        add(cast(value), true, task);
    }

    private void add(Pair<Object, Object> pair, boolean left, Surroundings task) {
        Pair<List<Object>, List<Object>> group = groups.computeIfAbsent(
                ArrayKeys.wrap(pair.getFirst()), key -> Pair.of(new ArrayList<>(), new ArrayList<>()));
        (left ? group.getFirst() : group.getSecond()).add(pair.getSecond());
        if (output == Output.ALL_SO_FAR) {
            forward(
                    Pair.of(
                            pair.getFirst(),
                            Pair.of(new ArrayList<>(group.getFirst()), new ArrayList<>(group.getSecond()))),
                    task);
        } else if (output == Output.NEW_AGAINST_ALL) {
            List<Object> fresh = Collections.singletonList(pair.getSecond());
            forward(
                    Pair.of(
                            pair.getFirst(),
                            left ? Pair.of(fresh, group.getSecond()) : Pair.of(group.getFirst(), fresh)),
                    task);
        }
    }

    @Override
    void finishWindow(Surroundings task) {
        groups.forEach((key, group) -> forward(Pair.of(ArrayKeys.unwrap(key), group), task));
        groups = new LinkedHashMap<>();
    }

    private final class RightSide extends Step {
        private static final long serialVersionUID = 1L;

        @Override
        void accept(Object value, Surroundings task) {
            add(cast(value), false, task);
        }
    }
}
