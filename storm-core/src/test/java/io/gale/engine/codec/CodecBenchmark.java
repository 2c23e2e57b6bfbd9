package io.gale.engine.codec;

import io.gale.engine.flow.Frame;
import io.gale.engine.outbox.Wiring;
import io.gale.engine.outbox.Wirings;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.RootIds;
import io.gale.topology.TaskRange;
import java.math.BigDecimal;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Writes and reads frames of untracked tuples, each a value and a Long. */
@State(Scope.Thread)
public class CodecBenchmark {
    private static final int TUPLES = 60; // So that the largest fill a frame.
    private static final TaskRange BOLT = new TaskRange(2, 2);
    private static final int SPOUT = 3;

    @Param({"text", "bytes", "kryo"})
    public String value;

    private final Wiring wiring = Wirings.spoutAndBolt(1, 1, 1);
    private final Origin origin = wiring.origins().ofTask(SPOUT).get(0);
    private final FrameWriter writer = new FrameWriter(new ObjectCodec(wiring.kryos()));
    private final TupleReader reader = new TupleReader(
            wiring.origins(),
            wiring.kryos(),
            wiring.frameCheck(),
            (tuple, error) -> {
                throw new AssertionError(error);
            },
            (damage, task) -> {
                throw new AssertionError(damage);
            });
    private Object[] values;
    private Frame frame;

    @Setup
    public void makeFrame() {
        Object first = switch (value) {
            case "text" -> "sixteen letters ".repeat(5);
            case "bytes" -> new byte[1000];
            default -> new BigDecimal("12345.678");
        };
        values = new Object[] {first, 1_000_000L};
        frame = write();
    }

    @Benchmark
    @OperationsPerInvocation(TUPLES)
    public Frame write() {
        for (int i = 0; i < TUPLES; i++) {
            writer.write(origin, BOLT.first(), values, RootIds.NONE, 0, null);
        }
        return writer.finish();
    }

    @Benchmark
    @OperationsPerInvocation(TUPLES)
    public void read(Blackhole bolt) {
        reader.open(frame, BOLT);
        for (EngineTuple tuple = reader.next(); tuple != null; tuple = reader.next()) {
            bolt.consume(tuple);
        }
    }
}
