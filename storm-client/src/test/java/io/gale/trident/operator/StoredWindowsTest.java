package io.gale.trident.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.trident.state.CommitGuard;
import io.gale.window.Extent;
import io.gale.window.WindowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.windowing.InMemoryWindowsStore;
import org.junit.jupiter.api.Test;

class StoredWindowsTest {
    @Property(tries = 300, seed = "1")
    void retriesAndRestartsLeaveTheWindowsOfAnUndisturbedRun(
            @ForAll long seed,
            @ForAll boolean byCount,
            @ForAll @IntRange(min = 1, max = 6) int slide,
            @ForAll @IntRange(max = 9) int overlap) {
        Random dice = new Random(seed);
        WindowShape shape = new WindowShape(new Extent((long) slide + overlap, byCount), new Extent(slide, byCount));
        AtomicLong clock = new AtomicLong(1);
        InMemoryWindowsStore store = new InMemoryWindowsStore();
        StoredWindows undisturbed = new StoredWindows(shape, new InMemoryWindowsStore(), "t", clock::get);
        StoredWindows troubled = new StoredWindows(shape, store, "t", clock::get);

        for (long txid = 1; txid <= 40; txid++) {
            clock.addAndGet(1 + dice.nextInt(4));
            List<Object[]> rows = rows(dice);
            List<List<Object>> expected = commit(undisturbed, txid, rows);
            while (dice.nextInt(3) == 0) {
                commit(troubled, txid, rows(dice));
                clock.addAndGet(dice.nextInt(9));
                troubled = dice.nextBoolean() ? troubled : new StoredWindows(shape, store, "t", clock::get);
            }
            assertThat(commit(troubled, txid, rows)).isEqualTo(expected);
            assertThat(store.getAllKeys()).hasSizeLessThanOrEqualTo(slide + overlap + 2);
        }
    }

    @Example
    void aWorkerThatHasBeenReplacedRemovesNothingOfItsSuccessors() {
        WindowShape shape = new WindowShape(Extent.count(9), Extent.count(9));
        InMemoryWindowsStore store = new InMemoryWindowsStore();
        StoredWindows successor = new StoredWindows(shape, store, "t", () -> 0);
        List<Object[]> rows = List.<Object[]>of(new Object[] {7});
        commit(successor, 1, rows);
        commit(successor, 2, rows);
        AtomicLong checks = new AtomicLong();
        Runnable passesOnce = () -> {
            if (checks.getAndIncrement() > 0) {
                throw new FailedException();
            }
        };

        assertThatThrownBy(() -> CommitGuard.run(
                        passesOnce, () -> commit(new StoredWindows(shape, store, "t", () -> 0), 1, rows)))
                .isInstanceOf(FailedException.class);
        assertThat(store.getAllKeys()).containsExactlyInAnyOrder("gale|t|1", "gale|t|2");
    }

    /** The entry is as the first release with Trident wrote it. */
    @Test
    void goesOnFromAnEntryOfFormatOneAndLeavesALaterOneAlone() {
        WindowShape threeByThree = new WindowShape(new Extent(3, true), new Extent(3, true));
        List<Object[]> third = List.<Object[]>of(new Object[] {"c"});
        InMemoryWindowsStore store = new InMemoryWindowsStore();
        store.put("gale|t|1", List.of(List.of(1L, 2L, 2L, 0L, 2L, Long.MIN_VALUE, 0L, 0L), List.of("a"), List.of("b")));

        assertThat(commit(new StoredWindows(threeByThree, store, "t", () -> 5), 2, third))
                .containsExactly(List.of("a", "b", "c"));

        List<Object> later = List.of(List.of(2L));
        store.put("gale|t|3", later);
        assertThatThrownBy(() -> commit(new StoredWindows(threeByThree, store, "t", () -> 5), 2, third))
                .hasMessageContainingAll("gale|t|3", "format 2", "later release");
        assertThat(store.get("gale|t|3")).isEqualTo(later);
    }

    private static List<Object[]> rows(Random dice) {
        return dice.ints(dice.nextInt(4))
                .mapToObj(value -> new Object[] {value})
                .toList();
    }

    private static List<List<Object>> commit(StoredWindows windows, long txid, List<Object[]> rows) {
        List<List<Object>> fired = new ArrayList<>();
        windows.commit(
                txid,
                rows,
                window -> fired.add(window.stream().map(row -> row[0]).toList()));
        return fired;
    }
}
