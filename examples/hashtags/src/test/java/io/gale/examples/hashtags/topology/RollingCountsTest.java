package io.gale.examples.hashtags.topology;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RollingCountsTest {
    @Property(tries = 100, seed = "7")
    void holdExactlyTheLatestSlots(
            @ForAll @IntRange(min = 1, max = 5) int length,
            @ForAll @Size(max = 12) List<@Size(max = 8) List<@IntRange(max = 5) Integer>> slots) {
        RollingCounts counts = new RollingCounts(length);
        for (int slot = 0; slot < slots.size(); slot++) {
            slots.get(slot).forEach(tag -> counts.count("tag" + tag, "Tag" + tag));

            Map<Integer, Long> recounted = slots.subList(Math.max(0, slot + 1 - length), slot + 1).stream()
                    .flatMap(List::stream)
                    .collect(groupingBy(tag -> tag, counting()));
            assertThat(counts.totals())
                    .containsExactlyInAnyOrderElementsOf(recounted.entrySet().stream()
                            .map(count -> new Ranked("tag" + count.getKey(), "Tag" + count.getKey(), count.getValue()))
                            .toList());
            counts.advance();
        }
    }
}
