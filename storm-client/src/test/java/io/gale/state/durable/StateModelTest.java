package io.gale.state.durable;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.state.StateCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.storm.state.InMemoryKeyValueState;
import org.apache.storm.state.KeyValueState;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs random histories on a state and on three plain maps. */
class StateModelTest {
    private static final StateCodec CODEC = new StateCodec(Map.of(), null);

    enum Kind {
        TOGETHER,
        ALONE,
        IN_MEMORY
    }

    @ParameterizedTest
    @EnumSource
    void aStateHoldsWhatTheModelDoesThroughCommitsRollbacksAndRestarts(Kind kind) throws IOException {
        for (int seed = 0; seed < 25; seed++) {
            new History(kind, seed).run(300);
        }
    }

    private static final class History {
        private final Kind kind;
        private final int seed;
        private final Random random;
        private final MemoryVault vault = new MemoryVault();
        private KeyValueState<Integer, Object> state;
        private Map<Integer, Object> current = new HashMap<>();
        private Map<Integer, Object> committed = new HashMap<>();
        private @Nullable Map<Integer, Object> prepared;

        /** Lists that the bolt has kept hold of since the last rollback. */
        private final Map<Integer, List<Integer>> kept = new HashMap<>();

        History(Kind kind, int seed) throws IOException {
            this.kind = kind;
            this.seed = seed;
            random = new Random(seed);
            state = open();
        }

        void run(int steps) throws IOException {
            for (int step = 0; step < steps; step++) {
                int key = random.nextInt(24);
                switch (random.nextInt(20)) {
                    case 0, 1, 2, 3 -> put(key, "x".repeat(random.nextInt(3_000)));
                    case 4, 5, 6 -> put(key, new ArrayList<>(List.of(step)));
                    case 7, 8, 9, 10 -> changeInPlace(key, step);
                    case 11, 12 -> {
                        kept.remove(key);
                        assertThat(state.delete(key)).as("seed %d", seed).isEqualTo(current.remove(key));
                    }
                    case 13, 14, 15, 16 -> advance(step);
                    case 17 -> goBack(false);
                    case 18 -> goBack(kind != Kind.IN_MEMORY);
                    default -> assertThat(contentsOf(state)).as("seed %d", seed).isEqualTo(current);
                }
            }
            assertThat(contentsOf(state)).as("seed %d", seed).isEqualTo(current);
        }

        private void put(int key, Object value) {
            kept.remove(key);
            state.put(key, value);
            current.put(key, value instanceof List<?> list ? List.copyOf(list) : value);
        }

        @SuppressWarnings("unchecked")
        private void changeInPlace(int key, int step) {
            if (current.get(key) instanceof List) {
                List<Integer> list = kept.computeIfAbsent(key, unused -> (List<Integer>) state.get(key));
                list.add(step);
                List<Integer> expected = new ArrayList<>((List<Integer>) current.get(key));
                expected.add(step);
                current.put(key, expected);
            }
        }

        private void advance(long txid) throws IOException {
            if (prepared == null) {
                state.prepareCommit(txid);
                prepared = new HashMap<>(current);
                return;
            }
            vault.publish();
            state.commit(txid);
            committed = prepared;
            prepared = null;
            if (kind != Kind.IN_MEMORY) {
                assertThat(contentsOf(open())).as("stored, seed %d", seed).isEqualTo(committed);
            }
        }

        private void goBack(boolean restart) throws IOException {
            vault.callOff();
            if (restart) {
                state = open();
            } else {
                state.rollback();
            }
            kept.clear();
            prepared = null;
            current = new HashMap<>(committed);
        }

        private KeyValueState<Integer, Object> open() throws IOException {
            return kind == Kind.IN_MEMORY
                    ? new InMemoryKeyValueState<>()
                    : new DurableState<>("s", vault, DurableState.Commits.valueOf(kind.name()), CODEC, 100);
        }
    }

    static <K, V> Map<K, V> contentsOf(KeyValueState<K, V> state) {
        return StreamSupport.stream(state.spliterator(), false)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
