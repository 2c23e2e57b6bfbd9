package io.gale.engine.outbox;

import com.esotericsoftware.kryo.Kryo;
import io.gale.engine.codec.FrameCheck;
import io.gale.engine.graph.Graph;
import io.gale.engine.tuple.Origins;
import io.gale.engine.tuple.RootIds;
import java.util.function.Supplier;

/**
 * What all senders of a worker share.
 *
 * @param backlogLimit the tuples that one executor may hold back before an emit waits
 * @param checksArity an emit must have as many values as its stream has fields, as in Storm's local mode
 * @param alwaysSerializes tuples that stay in the worker are serialized too, as a test
 */
public record Wiring(
        Graph graph,
        Origins origins,
        RootIds roots,
        FrameCheck frameCheck,
        Supplier<Kryo> kryos,
        int backlogLimit,
        boolean checksArity,
        boolean alwaysSerializes) {}
