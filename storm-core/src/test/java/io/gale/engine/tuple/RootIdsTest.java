package io.gale.engine.tuple;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.topology.TaskLayout;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RootIdsTest {
    @Property(seed = "1", tries = 300)
    void aRootNamesItsSpoutAndAckerWhateverIsPackedWithIt(
            @ForAll @IntRange(min = 1, max = 300) int ackers,
            @ForAll @IntRange(min = 1, max = 5000) int spouts,
            @ForAll long sequence,
            @ForAll AckKind kind) {
        RootIds roots = new RootIds(TaskLayout.of(Map.of("Before", 3, TaskLayout.ACKER, ackers, "spout", spouts)));
        int spout = 3 + ackers + spouts;
        int acker = roots.ackers().get(Math.floorMod(sequence, ackers));

        long packed = kind.pack(roots.root(spout, acker, sequence));

        assertThat(AckKind.of(packed)).isEqualTo(kind);
        assertThat(roots.spoutTask(AckKind.root(packed))).isEqualTo(spout);
        assertThat(roots.ackerTask(AckKind.root(packed))).isEqualTo(acker);
        assertThat(roots.root(spout, acker, sequence + 1)).isNotEqualTo(AckKind.root(packed));
    }
}
