package org.apache.storm.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.Config;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindowImpl;
import org.junit.jupiter.api.Test;

class JoinBoltTest {
    private record Row(String stream, List<Tuple> anchors, List<Object> values) {}

    private static final List<String> INPUTS = List.of("a", "b", "c");

    @Property(seed = "1", tries = 300)
    void rowsAreThoseOfNestedLoops(
            @ForAll long seed, @ForAll boolean leftB, @ForAll boolean leftC, @ForAll boolean chained) {
        Random random = new Random(seed);
        List<Tuple> window = IntStream.range(0, 15)
                .mapToObj(n -> tuple(
                        INPUTS.get(random.nextInt(3)), "default", random.nextInt(5) == 0 ? null : random.nextInt(4), n))
                .toList();
        JoinBolt join = new JoinBolt("a", "key");
        join = leftB ? join.leftJoin("b", "key", "a") : join.join("b", "key", "a");
        join = leftC ? join.leftJoin("c", "key", chained ? "b" : "a") : join.join("c", "key", chained ? "b" : "a");

        List<Row> expected = new ArrayList<>();
        for (Tuple a : window.stream()
                .filter(tuple -> tuple.getSourceComponent().equals("a"))
                .toList()) {
            for (Tuple b : matches(window, "b", a, leftB)) {
                for (Tuple c : matches(window, "c", chained ? b : a, leftC)) {
                    expected.add(new Row(
                            "default",
                            Stream.of(a, b, c).filter(Objects::nonNull).toList(),
                            Stream.of(a, b, c)
                                    .map(tuple -> tuple == null ? null : tuple.getValue(1))
                                    .toList()));
                }
            }
        }
        assertThat(run(join.select("a:value, b:value, c:value"), window)).isEqualTo(expected);
    }

    @Test
    void equalArraysMatch() {
        JoinBolt join = new JoinBolt("a", "key").join("b", "key", "a").select("a:value, b:value");
        List<Tuple> window = List.of(
                tuple("a", "default", new byte[] {1}, 10),
                tuple("b", "default", new byte[] {2}, 20),
                tuple("b", "default", new byte[] {1}, 30));

        assertThat(run(join, window)).extracting(Row::values).containsExactly(List.of(10, 30));
    }

    private static List<Tuple> matches(List<Tuple> window, String input, Tuple prior, boolean left) {
        Object key = prior == null ? null : prior.getValue(0);
        List<Tuple> found = window.stream()
                .filter(tuple ->
                        tuple.getSourceComponent().equals(input) && key != null && key.equals(tuple.getValue(0)))
                .toList();
        return found.isEmpty() && left ? Arrays.asList((Tuple) null) : found;
    }

    @Test
    void selectPicksInputsDescendsIntoMapsAndTakesTheFirstValue() {
        Tuple one = tuple("both", "one", Map.of("id", 7), null);
        Tuple two = tuple("both", "two", 7, Map.of("city", Map.of("name", "Åre")));
        JoinBolt join = new JoinBolt(JoinBolt.Selector.STREAM, "one", "key.id")
                .join("two", "key", "one")
                .select(" TWO:key ,value.city.name, one:value, two:key.deeper, missing")
                .withOutputStream("joined");
        OutputFieldsGetter declared = new OutputFieldsGetter();
        join.declareOutputFields(declared);

        assertThat(declared.getFieldsDeclaration().get("joined").get_output_fields())
                .containsExactly("TWO:key", "value.city.name", "one:value", "two:key.deeper", "missing");
        assertThat(run(join, List.of(two, one)))
                .containsExactly(new Row("joined", List.of(one, two), new Values(7, "Åre", null, null, null)));
    }

    @Test
    void oneInputAloneIsProjected() {
        assertThat(run(new JoinBolt("a", "key").select("value"), List.of(tuple("a", "default", 1, "x"))))
                .extracting(Row::values)
                .containsExactly(List.of("x"));
    }

    @Test
    void mistakesAreNamed() {
        JoinBolt join = new JoinBolt("a", "key");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join.join("a", "key", "a"))
                .withMessageContaining("already");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join.join("b", "key", "c"))
                .withMessageContaining("'c'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(join, List.of()))
                .withMessageContaining("select");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(join.select("key"), List.of(tuple("stranger", "default", 1, 1))))
                .withMessageContaining("stranger");
    }

    private static Tuple tuple(String component, String stream, Object key, Object value) {
        GeneralTopologyContext context = new GeneralTopologyContext(
                null,
                Map.of(Config.STORM_CLUSTER_MODE, "distributed"),
                Map.of(1, component),
                null,
                Map.of(component, Map.of(stream, new Fields("key", "value"))),
                "id");
        return new TupleImpl(context, new Values(key, value), component, 1, stream);
    }

    private static List<Row> run(JoinBolt join, List<Tuple> window) {
        List<Row> rows = new ArrayList<>();
        join.prepare(Map.of(), null, new OutputCollector(null) {
            @Override
            public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
                rows.add(new Row(stream, List.copyOf(anchors), values));
                return List.of();
            }
        });
        join.execute(new TupleWindowImpl(window, window, List.of()));
        return rows;
    }
}
