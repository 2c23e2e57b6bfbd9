package io.gale.engine.executor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AckTableTest {
    private final AckTable table = new AckTable();

    /** What the spout and each tuple of a random tree tell the acker; the spout's is first. */
    private static List<Long> messagesOfTree(int tuples, Random random) {
        long[] messages = new long[tuples + 1];
        for (int child = 1; child <= tuples; child++) {
            long edge = random.nextLong();
            messages[child] ^= edge;
            messages[random.nextInt(child)] ^= edge;
        }
        return new ArrayList<>(Arrays.stream(messages).boxed().toList());
    }

    @Property(seed = "1", tries = 100)
    void interleavedTreesCompleteOnTheirLastMessageInAnyOrder(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 1500) int trees) {
        Random random = new Random(seed);
        AckTable acker = new AckTable();
        Map<Long, Integer> awaited = new HashMap<>();
        List<long[]> messages = new ArrayList<>();
        for (long sequence = 1; sequence <= trees; sequence++) {
            long root = ((1L + random.nextInt(5)) << 56) | sequence; // Five spouts, whose roots collide.
            for (long edges : messagesOfTree(random.nextInt(12), random)) {
                messages.add(new long[] {root, edges});
                awaited.merge(root, 1, Integer::sum);
            }
        }
        Collections.shuffle(messages, random);
        int untilAging = random.nextInt(messages.size());

        for (long[] message : messages) {
            if (untilAging-- == 0) {
                acker.age();
            }
            assertThat(acker.xor(message[0], message[1])).isEqualTo(awaited.merge(message[0], -1, Integer::sum) == 0);
        }
        assertThat(acker.size()).isZero();
    }

    @Property(seed = "2", tries = 300)
    void aTreeWithAFailedTupleNeverCompletesAndLeavesNothing(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 12) int tuples) {
        Random random = new Random(seed);
        AckTable acker = new AckTable();
        List<Long> messages = messagesOfTree(tuples, random);
        int failing = 1 + random.nextInt(tuples);
        List<Integer> order =
                new ArrayList<>(IntStream.rangeClosed(0, tuples).boxed().toList());
        Collections.shuffle(order, random);

        for (int sender : order) {
            if (sender == failing) {
                acker.fail(7, messages.get(sender));
            } else {
                assertThat(acker.xor(7, messages.get(sender))).isFalse();
            }
        }
        assertThat(acker.size()).isZero();
    }

    @Test
    void aTreeLivesThroughOneAgingAndThroughMoreIfRenewed() {
        table.xor(1, 10);
        table.xor(2, 20);
        table.age();
        table.renew(2);
        table.age();

        assertThat(table.size()).isEqualTo(1);
        assertThat(table.xor(2, 20)).isTrue();
    }
}
