package org.apache.storm.grouping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.storm.topology.ApacheStormLoader;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class PartialKeyGroupingIT {
    @Test
    void choosesTheTasksThatApacheStormDoes() throws Exception {
        assertThat(new PartialKeyChoices().call())
                .hasSize(6000)
                .isEqualTo(ApacheStormLoader.run(PartialKeyChoices.class));
    }

    static final class PartialKeyChoices implements Callable<List<Integer>> {
        @Override
        public List<Integer> call() {
            Random random = new Random(7);
            List<Integer> choices = new ArrayList<>();
            for (int tasks : new int[] {1, 2, 5, 16}) {
                for (Fields key : Arrays.asList(null, new Fields("a"), new Fields("b", "a"))) {
                    CustomStreamGrouping grouping = GroupingsTest.prepared(new PartialKeyGrouping(key), tasks);
                    for (int i = 0; i < 500; i++) {
                        choices.addAll(
                                grouping.chooseTasks(1, new Values("word" + random.nextInt(40), anyKey(random))));
                    }
                }
            }
            return choices;
        }

        private static Object anyKey(Random random) {
            int n = random.nextInt(20);
            Object[] keys = {
                null,
                n,
                -1L - n,
                n / 3.0,
                new byte[] {(byte) n},
                new long[] {n, 2},
                List.of(n, new int[] {n}),
                new Object[] {"x", new char[] {(char) n}},
                Set.of(n)
            };
            return keys[random.nextInt(keys.length)];
        }
    }
}
