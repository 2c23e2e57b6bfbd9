package io.gale.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Output;
import com.sun.management.ThreadMXBean;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.storm.Config;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

/** Whatever a value's bytes claim, reading them takes little memory. */
class DamagedValuesTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** What a list of nulls may grow to, since its bytes cannot show that its size is wrong. */
    private static final long LITTLE_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private static final int LEAST_CLAIM = 1 << 28;

    private static final List<Kryo> KRYOS = List.of(
            Kryos.create(Map.of()),
            Kryos.create(Map.of(Config.TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION, true)),
            Kryos.forState(Map.of()));

    private record Nothing() {}

    private record Order(String name, Object prices, List<String> tags) implements Serializable {}

    static final class Plain {
        String name = "größer";
        byte[] content = {1, 2};
        Map<String, int[]> rows = new HashMap<>(Map.of("a", new int[] {1}));
    }

    /** One of each type that has a length in its bytes. */
    @SuppressWarnings("UnnecessaryStringBuilder") // it is the type that is tested
    private static final List<Object> SIZED = List.of(
            "größer",
            new StringBuilder("größer"),
            new byte[] {1, 2},
            new boolean[] {true, false},
            new short[] {1, 2},
            new char[] {'a', 'b'},
            new int[] {1, 2},
            new long[] {1, 2},
            new float[] {1, 2},
            new double[] {1, 2},
            new String[] {"größer", null},
            new Object[] {1, new Integer[] {2}},
            new int[][] {{1}, {}},
            BigInteger.TEN.pow(30),
            new BigDecimal("12345678901234567890.12345"),
            BitSet.valueOf(new long[] {5, -1}),
            ByteBuffer.allocate(3),
            new Values(1, "a", null),
            new ArrayList<>(Collections.nCopies(3, null)),
            new ArrayList<>(Collections.nCopies(3, new Nothing())),
            new HashSet<>(List.of(1, 2)),
            new HashMap<>(Map.of("a", 1)),
            new TreeMap<>(Map.of("a", 1)),
            new ArrayBlockingQueue<>(5, false, List.of(1)),
            List.of(1, 2, 3),
            Arrays.asList(1, 2),
            new Order("a", new long[] {1}, new ArrayList<>(List.of("b"))),
            new Plain(),
            withOneFrame(new IllegalStateException("broken")));

    @Provide
    Arbitrary<Kryo> kryos() {
        return Arbitraries.of(KRYOS);
    }

    @Property(tries = 9, seed = "1")
    void aHugeLengthAtAnyPlaceOfAnyTypeTakesLittleMemory(
            @ForAll("kryos") Kryo kryo, @ForAll @IntRange(min = LEAST_CLAIM) int claim) {
        List<byte[]> forms = List.of(
                bytesOf(out -> out.writeVarInt(claim, true)),
                bytesOf(out -> out.writeVarIntFlag(true, claim, true)),
                bytesOf(out -> out.writeVarIntFlag(false, claim, true)),
                bytesOf(out -> out.writeInt(claim)),
                ByteBuffer.allocate(Integer.BYTES).putInt(claim).array());
        for (Object value : SIZED) {
            byte[] whole = bytesOf(out -> kryo.writeClassAndObject(out, value));
            for (int at = 0; at < whole.length; at++) {
                for (byte[] form : forms) {
                    // Within a Java stream, a length must take the place of another for the rest to be reached.
                    byte[] damaged = splice(whole, at, form.length == Integer.BYTES ? Integer.BYTES : 1, form);
                    assertThat(allocatedByReading(kryo, damaged))
                            .as("%s at byte %d", value.getClass(), at)
                            .isLessThan(LITTLE_BYTES);
                }
            }
        }
    }

    @Test
    void theLevelsOfANestCannotEachClaimTheSameBytes() {
        Kryo kryo = KRYOS.get(0);
        int padding = 1 << 20;
        byte[] nest = bytesOf(out -> {
            for (int level = 0; level < 900; level++) {
                kryo.writeClass(out, Object[].class);
                out.writeVarInt(padding, true);
            }
            out.writeBytes(new byte[padding]);
        });

        assertThat(allocatedByReading(kryo, nest)).isLessThan(LITTLE_BYTES);
        assertThatThrownBy(() -> kryo.readClassAndObject(new ValueInput(nest)))
                .isInstanceOf(KryoException.class)
                .hasMessageContaining("claims a length");
    }

    @Test
    void elementsThatTakeNoBytesStillArrive() {
        Wire wire = new Wire(Map.of());
        for (Object element : new Object[] {null, new Nothing()}) {
            List<Object> list = new ArrayList<>(Collections.nCopies(100_000, element));
            assertThat(wire.send(list).equals(list)).isTrue();
        }
        assertThat(wire.send(new ArrayBlockingQueue<>(100_000)).remainingCapacity())
                .isEqualTo(100_000);
    }

    @Test
    void theCheckingSerializersWriteTheBytesOfKryosOwn() {
        Kryo stock = new Kryo();
        stock.setRegistrationRequired(false);
        for (Object value : List.of(
                new boolean[] {true, false},
                new String[] {"größer", null},
                new Object[] {1, "a", null},
                new ArrayList<>(Arrays.asList(1, null)),
                new HashSet<>(List.of(1, "a")),
                new HashMap<>(Map.of("a", 1)))) {
            assertThat(bytesOf(out -> KRYOS.get(0).writeObject(out, value)))
                    .isEqualTo(bytesOf(out -> stock.writeObject(out, value)));
        }
    }

    private static long allocatedByReading(Kryo kryo, byte[] bytes) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        try {
            kryo.readClassAndObject(new ValueInput(bytes));
        } catch (RuntimeException | LinkageError refused) {
            kryo.reset(); // Failing is as good as reading some other value.
        } catch (OutOfMemoryError e) {
            return Long.MAX_VALUE;
        }
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    private static byte[] splice(byte[] whole, int at, int replaced, byte[] insert) {
        int rest = Math.min(whole.length, at + replaced);
        return bytesOf(out -> {
            out.writeBytes(whole, 0, at);
            out.writeBytes(insert);
            out.writeBytes(whole, rest, whole.length - rest);
        });
    }

    private static byte[] bytesOf(Consumer<Output> writing) {
        Output out = new Output(64, -1);
        writing.accept(out);
        return out.toBytes();
    }

    private static Throwable withOneFrame(Throwable thrown) {
        thrown.setStackTrace(new StackTraceElement[] {new StackTraceElement("A", "b", "A.java", 1)});
        return thrown;
    }
}
