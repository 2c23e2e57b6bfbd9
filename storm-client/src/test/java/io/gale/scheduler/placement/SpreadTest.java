package io.gale.scheduler.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SpreadTest {
    private record Executor(int component, int index) {}

    @Property(tries = 1000, seed = "1")
    void fromAnyStartItEndsBalancedWithinTwoMovesOfTheBestOutcome(@ForAll long seed) {
        Random random = new Random(seed);
        int workers = 1 + random.nextInt(4);
        int[][] running = new int[1 + random.nextInt(5)][workers];
        List<List<Executor>> components = new ArrayList<>();
        Map<Executor, Integer> runsIn = new HashMap<>();
        for (int component = 0; component < running.length; component++) {
            List<Executor> executors = new ArrayList<>();
            for (int index = random.nextInt(7); index >= 0; index--) {
                executors.add(new Executor(component, index));
                int worker = random.nextInt(workers + 1);
                if (worker < workers) {
                    runsIn.put(new Executor(component, index), worker);
                    running[component][worker]++;
                }
            }
            components.add(executors);
        }

        List<List<Executor>> result = Spread.over(workers, components, runsIn);

        assertThat(result.stream().flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(
                        components.stream().flatMap(List::stream).toList());
        assertThat(isEven(result.stream().mapToInt(List::size).toArray())).isTrue();
        for (List<Executor> component : components) {
            int[] counts = result.stream()
                    .mapToInt(worker ->
                            (int) worker.stream().filter(component::contains).count())
                    .toArray();
            assertThat(isEven(counts)).isTrue();
        }
        long stayed = runsIn.entrySet().stream()
                .filter(old -> result.get(old.getValue()).contains(old.getKey()))
                .count();
        assertThat(mostThatCanStay(components, running, 0, new int[workers]) - stayed)
                .isBetween(0L, 2L);
    }

    /** Tries every balanced outcome. */
    private static int mostThatCanStay(List<List<Executor>> components, int[][] running, int next, int[] totals) {
        if (next == components.size()) {
            return isEven(totals) ? 0 : Integer.MIN_VALUE;
        }
        int size = components.get(next).size();
        int best = Integer.MIN_VALUE;
        for (int extras = 0; extras < 1 << totals.length; extras++) {
            if (Integer.bitCount(extras) == size % totals.length) {
                int[] added = totals.clone();
                int staying = 0;
                for (int worker : IntStream.range(0, totals.length).toArray()) {
                    int quota = size / totals.length + ((extras >> worker) & 1);
                    added[worker] += quota;
                    staying += Math.min(quota, running[next][worker]);
                }
                best = Math.max(best, staying + mostThatCanStay(components, running, next + 1, added));
            }
        }
        return best;
    }

    private static boolean isEven(int[] counts) {
        var spread = Arrays.stream(counts).summaryStatistics();
        return spread.getMax() - spread.getMin() <= 1;
    }
}
