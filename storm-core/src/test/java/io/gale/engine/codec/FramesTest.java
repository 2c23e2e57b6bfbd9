package io.gale.engine.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.gale.config.ConfigFiles;
import io.gale.engine.flow.Frame;
import io.gale.engine.outbox.Wiring;
import io.gale.engine.outbox.Wirings;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.Origins;
import io.gale.engine.tuple.RootIds;
import io.gale.engine.tuple.TrackedTuple;
import io.gale.serialization.Kryos;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FramesTest {
    private static final Wiring WIRING = Wirings.spoutAndBolt(200, 20_000, 1);
    private static final Origins ORIGINS = WIRING.origins();
    private static final TaskRange BOLTS = WIRING.graph().layout().components().get(Wirings.BOLT);
    private static final int SPOUT =
            WIRING.graph().layout().components().get(Wirings.SPOUT).first();
    private static final Kryo KRYO = Kryos.create(ConfigFiles.defaults());

    private final List<DamagedFrameException> damage = new ArrayList<>();

    private static long root(long sequence) {
        return WIRING.roots().root(SPOUT, 1, sequence);
    }

    private TupleReader reader(Kryo kryo, Frame frame) {
        TupleReader reader = new TupleReader(
                ORIGINS, () -> kryo, WIRING.frameCheck(), (tuple, error) -> {}, (flaw, task) -> damage.add(flaw));
        reader.open(frame, BOLTS);
        return reader;
    }

    private static Object randomValue(Random random) {
        return switch (random.nextInt(11)) {
            case 0 -> null;
            case 1 -> random.nextLong() >> random.nextInt(64);
            case 2 -> random.nextInt();
            case 3 -> Double.longBitsToDouble(random.nextLong());
            case 4 -> random.nextBoolean();
            case 5 -> randomText(random, 0x100).getBytes(StandardCharsets.ISO_8859_1);
            case 6 -> randomText(random, 0x100);
            case 7 -> randomText(random, 0x10000); // Lone surrogates too.
            case 8 -> List.of(random.nextInt(), "nested", new UUID(random.nextLong(), 1));
            case 9 -> BigDecimal.valueOf(random.nextLong(), 3);
            default -> TimeUnit.SECONDS;
        };
    }

    private static String randomText(Random random, int charsBelow) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(300), 0, charsBelow).forEach(c -> text.append((char) c));
        return text.toString();
    }

    private static List<EngineTuple> randomTuples(Random random) {
        List<EngineTuple> tuples = new ArrayList<>();
        for (int i = random.nextInt(40); i >= 0; i--) {
            Object[] values = IntStream.range(0, random.nextInt(5))
                    .mapToObj(unused -> randomValue(random))
                    .toArray();
            long[] moreTrees = random.nextInt(4) == 0
                    ? random.longs(1L + random.nextInt(80))
                            .flatMap(id -> LongStream.of(root(id), id))
                            .toArray()
                    : null;
            tuples.add(EngineTuple.of(
                    ORIGINS.byId(random.nextInt(201)),
                    BOLTS.first() + random.nextInt(BOLTS.size()),
                    values,
                    random.nextInt(3) == 0 ? RootIds.NONE : root(random.nextInt(2)),
                    random.nextLong(),
                    moreTrees));
        }
        return tuples;
    }

    private static Frame frameOf(List<EngineTuple> tuples, FrameWriter writer) {
        for (EngineTuple tuple : tuples) {
            if (tuple instanceof TrackedTuple tracked) {
                writer.write(
                        tuple.origin(),
                        tuple.task(),
                        tuple.values(),
                        tracked.root(0),
                        tracked.edge(0),
                        tracked.moreTrees());
            } else {
                writer.write(tuple.origin(), tuple.task(), tuple.values(), RootIds.NONE, 0, null);
            }
        }
        return writer.finish();
    }

    @Property(seed = "1", tries = 200)
    void tuplesComeOutAsTheyWentIn(@ForAll long seed) {
        Random random = new Random(seed);
        FrameWriter writer = new FrameWriter(new ObjectCodec(() -> KRYO));
        for (int frame = 0; frame < 3; frame++) {
            List<EngineTuple> sent = randomTuples(random);
            TupleReader reader = reader(KRYO, frameOf(sent, writer));

            for (EngineTuple expected : sent) {
                EngineTuple actual = reader.next();
                assertThat(actual.origin()).isSameAs(expected.origin());
                assertThat(actual.task()).isEqualTo(expected.task());
                assertThat(actual.getMessageId()).isEqualTo(expected.getMessageId());
                assertThat(Arrays.deepEquals(actual.values(), expected.values()))
                        .isTrue();
            }
            assertThat(reader.next()).isNull();
        }
    }

    @Property(seed = "2", tries = 2000)
    void aDamagedFrameGivesOnlyTuplesThatCanBeExecutedAndAcked(@ForAll long seed) {
        Random random = new Random(seed);
        List<EngineTuple> sent = IntStream.range(0, 20)
                .mapToObj(n -> EngineTuple.of(
                        ORIGINS.byId(1),
                        BOLTS.first() + n,
                        new Object[] {"text", "€", new byte[3], n},
                        n % 3 == 0 ? RootIds.NONE : root(n / 3),
                        n,
                        n % 5 == 0 ? new long[] {root(9), n} : null))
                .toList();
        Frame frame = frameOf(sent, new FrameWriter(new ObjectCodec(() -> KRYO)));
        random.ints(3, 0, frame.bytes()).forEach(at -> frame.data()[at] = (byte) random.nextInt());

        TupleReader reader = reader(KRYO, frame);
        for (EngineTuple tuple = reader.next(); tuple != null; tuple = reader.next()) {
            assertThat(tuple.task()).isBetween(BOLTS.first(), BOLTS.last());
            for (long root : tuple.getMessageId().getAnchors()) {
                assertThat(WIRING.roots().ackerTask(root)).isEqualTo(1);
                assertThat(WIRING.graph().layout().componentOf(WIRING.roots().spoutTask(root)))
                        .isNotEqualTo(TaskLayout.ACKER);
            }
        }
    }

    @Test
    void aFrameThatEndsEarlyIsReportedOnce() {
        EngineTuple sent = EngineTuple.of(ORIGINS.byId(1), BOLTS.first(), new Object[] {1}, RootIds.NONE, 0, null);
        Frame whole = frameOf(List.of(sent), new FrameWriter(new ObjectCodec(() -> KRYO)));

        TupleReader reader = reader(KRYO, new Frame(Arrays.copyOf(whole.data(), whole.bytes()), whole.bytes(), 3));

        assertThat(reader.next().getValues()).containsExactly(1);
        assertThat(reader.next()).isNull();
        assertThat(damage).hasSize(1);
    }

    @Test
    void aUsersSerializerForACommonTypeIsUsed() {
        Kryo kryo = Kryos.create(ConfigFiles.defaults());
        kryo.register(String.class, new Serializer<String>() {
            @Override
            public void write(Kryo unused, Output output, String text) {
                output.writeString(text.toUpperCase(Locale.ROOT));
            }

            @Override
            public String read(Kryo unused, Input input, Class<? extends String> type) {
                return input.readString();
            }
        });
        EngineTuple sent =
                EngineTuple.of(ORIGINS.byId(1), BOLTS.first(), new Object[] {"quiet", 7L}, RootIds.NONE, 0, null);

        Frame frame = frameOf(List.of(sent), new FrameWriter(new ObjectCodec(() -> kryo)));

        assertThat(reader(kryo, frame).next().getValues()).containsExactly("QUIET", 7L);
    }

    @Test
    void aTupleOverTheLimitIsRefusedAndLeavesTheFrameSound() {
        FrameWriter writer = new FrameWriter(new ObjectCodec(() -> KRYO));
        Origin origin = ORIGINS.byId(1);
        writer.write(origin, BOLTS.first(), new Object[] {"before"}, root(5), 1, null);

        assertThatThrownBy(() -> writer.write(
                        origin, BOLTS.first(), new Object[] {new byte[Frame.MAX_TUPLE_BYTES]}, root(6), 1, null))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining("128 MB");
        writer.write(origin, BOLTS.first(), new Object[] {"after"}, root(6), 1, null);

        TupleReader reader = reader(KRYO, writer.finish());
        assertThat(reader.next().getValues()).containsExactly("before");
        assertThat(reader.next().getMessageId().getAnchors()).containsExactly(root(6));
    }

    @Test
    void acksOfOneTreeAreFoldedButNeverAcrossAnotherKind() {
        AckFrames frames = new AckFrames(9);
        frames.write(AckKind.ACK, 1, 0b001);
        frames.write(AckKind.ACK, 1, 0b010);
        frames.write(AckKind.FAIL, 1, 0);
        frames.write(AckKind.ACK, 1, 0b100);

        Frame frame = frames.finish();

        assertThat(AckFrames.sender(frame)).isEqualTo(9);
        assertThat(IntStream.range(0, frame.count())
                        .mapToObj(i -> AckFrames.kind(frame, i) + " " + AckFrames.root(frame, i) + " "
                                + AckFrames.value(frame, i)))
                .containsExactly("ACK 1 3", "FAIL 1 0", "ACK 1 4");
    }
}
