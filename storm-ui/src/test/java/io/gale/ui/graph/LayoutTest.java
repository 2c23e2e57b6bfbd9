package io.gale.ui.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LayoutTest {
    static LongStream seeds() {
        return LongStream.range(0, 25);
    }

    /** The graphs have cycles, loops, parallel streams and loose parts. */
    @ParameterizedTest
    @MethodSource("seeds")
    void flowRunsLeftToRightAndNothingOverlaps(long seed) {
        Random random = new Random(seed);
        List<String> components = IntStream.rangeClosed(0, random.nextInt(10))
                .mapToObj(String::valueOf)
                .toList();
        List<Wire> wires = new ArrayList<>();
        for (int count = random.nextInt(15); count > 0; count--) {
            String from = components.get(random.nextInt(components.size()));
            wires.add(new Wire(from, "s" + count, components.get(random.nextInt(components.size())), "shuffle"));
        }

        Layout layout = Layout.of(components, wires);

        List<Layout.Box> boxes = new ArrayList<>(layout.nodes().values());
        for (Wire wire : wires) {
            assertThat(layout.routes().get(wire).path()).matches("M[-\\d LQ]+");
            boxes.add(layout.routes().get(wire).label());
            if (components.indexOf(wire.from()) < components.indexOf(wire.to())) {
                assertThat(layout.nodes().get(wire.from()).x())
                        .isLessThan(layout.nodes().get(wire.to()).x());
            }
        }
        List<Rectangle> taken = new ArrayList<>();
        for (Layout.Box box : boxes) {
            Rectangle area = new Rectangle(box.x(), box.y(), box.width(), box.height());
            assertThat(area).matches(new Rectangle(layout.width(), layout.height())::contains);
            assertThat(taken).noneMatch(area::intersects);
            taken.add(area);
        }
    }
}
