package io.gale.engine;

import static io.gale.engine.Rig.eventually;
import static io.gale.engine.Rig.sorted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.Config;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ValuesTest {
    @AutoClose
    private final Rig rig = new Rig();

    record Parcel(int number) {}

    /** Cannot write 3, and cannot read 5. */
    public static final class Fussy extends Serializer<Parcel> {
        @Override
        public void write(Kryo kryo, Output output, Parcel parcel) {
            output.writeInt(parcel.number());
            output.writeString(parcel.number() == 3 ? List.<String>of().get(0) : "wrapping");
        }

        @Override
        public Parcel read(Kryo kryo, Input input, Class<? extends Parcel> type) {
            int number = input.readInt();
            if (number == 5) {
                throw new IllegalStateException("cannot unwrap");
            }
            input.readString();
            return new Parcel(number);
        }
    }

    /** Reads 3 as if it had written a length first. */
    public static final class Lopsided extends Serializer<Parcel> {
        @Override
        public void write(Kryo kryo, Output output, Parcel parcel) {
            output.writeInt(parcel.number());
            output.writeInt(2_000_000_000);
        }

        @Override
        public Parcel read(Kryo kryo, Input input, Class<? extends Parcel> type) {
            int number = input.readInt();
            int next = input.readInt();
            return new Parcel(number == 3 ? input.readLongs(next).length : number);
        }
    }

    private void startApart() {
        rig.start((component, tasks) -> component.equals("sink") ? 1 : 0);
    }

    @Test
    void aValueThatCannotBeWrittenOrReadFailsItsOwnTupleAlone() {
        Source source = new Source(10, (n, out) -> out.emit(new Values(new Parcel(n)), n));
        rig.conf.put(Config.TOPOLOGY_KRYO_REGISTER, Map.of(Parcel.class.getName(), Fussy.class.getName()));
        rig.spout("source", source);
        rig.bolt("sink", Step.acking(), 1).shuffleGrouping("source");
        startApart();

        eventually(() -> assertThat(sorted(source.acked)).containsExactly(0, 1, 2, 4, 6, 7, 8, 9));
        eventually(() -> assertThat(sorted(source.failed)).containsExactly(3, 5));
        assertThat(rig.reported)
                .hasSize(2)
                .allSatisfy(error ->
                        assertThat(error).hasMessageContainingAll(Parcel.class.getName(), "'source'", "'default'"));
    }

    @Test
    void aSerializerThatMisreadsALengthFailsItsTupleAndNotTheHeap() {
        Source source = new Source(5, (n, out) -> out.emit(new Values(new Parcel(n)), n));
        rig.conf.put(Config.TOPOLOGY_KRYO_REGISTER, Map.of(Parcel.class.getName(), Lopsided.class.getName()));
        rig.spout("source", source);
        rig.bolt("sink", Step.acking(), 1).shuffleGrouping("source");
        startApart();

        eventually(() -> assertThat(sorted(source.acked)).containsExactly(0, 1, 2, 4));
        eventually(() -> assertThat(source.failed).containsExactly(3));
        assertThat(rig.reported.remove()).hasMessageContainingAll(Parcel.class.getName(), "length of 2000000000");
    }

    @Test
    void aValueThatContainsItselfFailsItsTuple() {
        List<Object> endless = new ArrayList<>();
        endless.add(new Object[] {endless});
        Source source = new Source(2, (n, out) -> out.emit(new Values(n == 0 ? endless : "sound"), n));
        rig.spout("source", source);
        rig.bolt("sink", Step.acking(), 1).shuffleGrouping("source");
        startApart();

        eventually(() -> assertThat(source.acked).containsExactly(1));
        eventually(() -> assertThat(source.failed).containsExactly(0));
        assertThat(rig.reported.remove()).hasMessageContaining("refers to itself");
    }

    @Test
    void aValueLargerThanEveryWindowPasses() {
        byte[] large = new byte[20 << 20];
        new Random(1).nextBytes(large);
        Step sink = Step.acking();
        rig.spout("source", new Source(3, (n, out) -> out.emit(new Values(large))));
        rig.bolt("sink", sink, 1).shuffleGrouping("source");
        startApart();

        eventually(() -> assertThat(sink.count).hasValue(3));
        assertThat(sink.seen.stream().map(tuple -> Arrays.equals(tuple.getBinary(0), large)))
                .containsOnly(true);
    }

    @Test
    void aListThatIsReusedAfterTheEmitDoesNotChangeTheTuple() {
        Values reused = new Values(-1);
        Step sink = Step.acking();
        rig.spout("source", new Source(1000, (n, out) -> {
            reused.set(0, n);
            out.emit(reused);
        }));
        rig.bolt("sink", sink, 1).shuffleGrouping("source");
        rig.start(1);

        eventually(() -> assertThat(sink.numbers()).isEqualTo(Rig.numbersBelow(1000)));
    }

    @Test
    void aDirectEmitToATaskThatDoesNotListenIsReportedAndFailed() {
        // The ackers are tasks 1 and 2, and the sink is 3.
        Source source = new Source(2, (n, out) -> out.emitDirect(n == 0 ? 3 : 99, new Values(n), n));
        rig.spout("source", source);
        rig.bolt("sink", Step.acking(), 1).directGrouping("source");
        rig.start(1);

        eventually(() -> assertThat(source.acked).containsExactly(0));
        eventually(() -> assertThat(source.failed).containsExactly(1));
        assertThat(rig.reported.remove()).hasMessageContaining("task 99");
    }

    @Test
    void misuseOfEmitThrowsAndSendsNothing() {
        Step idle = Step.holding();
        Step sink = Step.acking();
        rig.conf.put(Config.STORM_CLUSTER_MODE, "local");
        rig.spout("source", Source.untracked(0));
        rig.bolt("idle", idle, 1).shuffleGrouping("source");
        rig.bolt("sink", sink, 2).fieldsGrouping("idle", new Fields("n")).directGrouping("idle", "side");
        rig.start(1);
        eventually(() -> assertThat(idle.collector).isNotNull());
        OutputCollector out = idle.collector;

        Map<String, Runnable> misuses = Map.of(
                "Unknown stream ID: nothing", () -> out.emit("nothing", new Values(1)),
                "use emitDirect", () -> out.emit("side", new Values(1)),
                "regular grouping", () -> out.emitDirect(4, new Values(1)),
                "wrong number of fields", () -> out.emit(new Values(1, 2)),
                "java.lang.Object", () -> out.emit(new Values(new Object())));
        misuses.forEach((message, misuse) -> assertThatThrownBy(misuse::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message));
        rig.settle();
        assertThat(sink.seen).isEmpty();
    }
}
