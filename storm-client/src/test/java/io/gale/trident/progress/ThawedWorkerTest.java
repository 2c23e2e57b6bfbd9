package io.gale.trident.progress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.trident.state.CommitGuard;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.state.map.MicroBatchIBackingMap;
import org.apache.storm.trident.testing.MemoryBackingMap;
import org.junit.jupiter.api.Test;

/** A worker freezes in the middle of a commit, is replaced, and goes on. */
class ThawedWorkerTest {
    @Test
    void itDoesNotTrustAnAnswerFromBeforeItFroze() {
        AtomicInteger generation = new AtomicInteger();
        ProgressStore store = (ProgressStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ProgressStore.class}, (proxy, version, path) -> {
                    Thread.sleep(Fence.LEASE_MILLIS + 1);
                    return generation.getAndSet(1);
                });

        assertThatThrownBy(() -> new Fence(store, "words").check(0)).isInstanceOf(FailedException.class);
    }

    @Test
    void itWritesNoFurtherPartOfItsBatch() {
        AtomicBoolean replaced = new AtomicBoolean();
        MemoryBackingMap<Integer> store = new MemoryBackingMap<>() {
            @Override
            public void multiPut(List<List<Object>> keys, List<Integer> values) {
                super.multiPut(keys, values);
                replaced.set(true);
            }
        };
        MicroBatchIBackingMap.Options oneByOne = new MicroBatchIBackingMap.Options();
        oneByOne.maxMultiPutBatchSize = 1;
        List<List<Object>> keys = List.of(List.of("a"), List.of("b"));
        Runnable check = () -> {
            if (replaced.get()) {
                throw Fence.superseded();
            }
        };

        assertThatThrownBy(() -> CommitGuard.run(
                        check, () -> new MicroBatchIBackingMap<>(oneByOne, store).multiPut(keys, List.of(1, 2))))
                .isInstanceOf(FailedException.class);
        assertThat(store.multiGet(keys)).containsExactly(1, null);
    }
}
