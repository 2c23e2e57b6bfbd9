package io.gale.topology;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyValidatorTest {
    @Test
    void cyclesTicksAndAccentsAreFine() {
        StormTopology topology = fed().bolt("b").conf(Map.of("topology.tick.tuple.freq.secs", "5")).stream("again", "n")
                .input("s", "default", "word")
                .input("b", "again", "n")
                .input("__system", "__tick")
                .build();

        assertThatCode(() -> TopologyValidator.validate("Zählung 2_a-b", Map.of(), topology))
                .doesNotThrowAnyException();
    }

    static Stream<Arguments> faultyTopologies() {
        return Stream.of(
                arguments("no spout", new Sketch().bolt("b")),
                arguments("both a spout and a bolt", fed().bolt("s")),
                arguments("\"__b\" starts with __", fed().bolt("__b")),
                arguments("stream \"__x\"", fed().stream("__x", "a")),
                arguments("only a bolt can have", fed().input("s", "default")),
                arguments(
                        "\"nobody\", which is not a component", fed().bolt("b").input("nobody", "default")),
                arguments("declares only [default]", fed().bolt("b").input("s", "nothing")),
                arguments(
                        "has only [word]", fed().stream("other", "n").bolt("b").input("s", "default", "n")),
                arguments("hint of \"s\"", fed().hint(0)),
                arguments("\"s\" has no tasks", fed().conf(Map.of("topology.tasks", 0))),
                arguments("topology.tasks must be", fed().conf(Map.of("topology.tasks", -1))),
                arguments("freq.secs must be", fed().conf(Map.of("topology.tick.tuple.freq.secs", "often"))),
                arguments(
                        "4294967295 tasks",
                        fed().hint(Integer.MAX_VALUE).bolt("b").hint(Integer.MAX_VALUE)),
                arguments("769.0 MB", fed().conf(Map.of("topology.component.resources.onheap.memory.mb", 769))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faultyTopologies")
    void aFaultyTopologyIsRefusedWithItsCause(String cause, Sketch sketch) {
        assertRefused("name", Map.of(), sketch.build(), cause);
    }

    @Test
    void settingsAndTheClustersLimitsAreChecked() {
        StormTopology topology = fed().hint(3).build();

        assertRefused("n", Map.of("topology.workers", 1.5), topology, "topology.workers must be a whole number");
        assertRefused("n", Map.of("topology.workers", 3, "nimbus.slots.perTopology", 2), topology, "3 workers");
        assertRefused("n", Map.of("nimbus.executors.perTopology", 3), topology, "4 executors");
    }

    @Test
    void anotherMajorVersionOfStormIsRefused() {
        StormTopology topology = fed().build();
        topology.set_storm_version("1.2.4");

        assertRefused("n", Map.of(), topology, "Storm 1.2.4");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", " ", "a/b", "..", "a:b", "a\\b", "a\nb", "a\0b", "a😀"})
    void namesThatAreUnsafeAsPathsAreRefused(String name) {
        assertRefused(name, Map.of(), fed().build(), "name");
    }

    @Test
    void theLengthOfANameIsCountedInBytes() {
        assertRefused("é".repeat(101), Map.of(), fed().build(), "200 bytes");
    }

    private static Sketch fed() {
        return new Sketch().spout("s");
    }

    private static void assertRefused(String name, Map<String, ?> conf, StormTopology topology, String cause) {
        assertThatThrownBy(() -> TopologyValidator.validate(name, conf, topology))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }
}
