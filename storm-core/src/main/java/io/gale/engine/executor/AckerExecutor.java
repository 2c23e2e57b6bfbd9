package io.gale.engine.executor;

import io.gale.engine.codec.AckFrames;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.outbox.Router;
import io.gale.engine.stats.InputMeter;
import io.gale.engine.stats.TimeSheet;
import io.gale.engine.tuple.AckKind;
import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs acker tasks: takes in what happens to trees, and tells their spouts when they complete or fail. */
final class AckerExecutor extends Executor {
    private final AckTable table = new AckTable();
    private final Map<String, @Nullable InputMeter[]> metersBySender = new HashMap<>();

    AckerExecutor(Environment environment, TaskRange range, Routes routes, Map<String, Object> topologyConf) {
        super(environment, range, routes, topologyConf, ACK_WINDOW);
    }

    @Override
    void instantiate() {}

    @Override
    void open() {}

    @Override
    void step() {
        if (hasMail() && isAgingDue(takeMail())) {
            table.age();
        }
        Batch batch = inbox.poll();
        if (batch != null) {
            track((Frame) batch);
            inbox.finish(batch);
            if (outbox.needsAttention()) {
                outbox.flush();
            }
        } else if (!isStopping()) {
            outbox.flush();
            await(TimeSheet.Activity.IDLE, Signal.FOREVER);
        }
    }

    private void track(Frame frame) {
        calling(range.first());
        String sender = environment.wiring().graph().layout().componentOf(AckFrames.sender(frame));
        @Nullable
        InputMeter[] byKind = metersBySender.computeIfAbsent(sender, unused -> new InputMeter[AckKind.values().length]);
        Router router = outbox.lock();
        try {
            for (int i = 0; i < frame.count(); i++) {
                AckKind kind = AckFrames.kind(frame, i);
                track(kind, AckFrames.root(frame, i), AckFrames.value(frame, i), router);
                InputMeter meter = byKind[kind.code()];
                if (meter == null) {
                    meter = meters.input(sender, kind.stream());
                    byKind[kind.code()] = meter;
                }
                meter.executed++;
                meter.acked++;
            }
        } finally {
            outbox.finish();
        }
    }

    private void track(AckKind kind, long root, long edges, Router router) {
        switch (kind) {
            case INIT, ACK -> {
                if (table.xor(root, edges)) {
                    router.tellSpout(AckKind.ACK, root);
                }
            }
            case FAIL -> {
                table.fail(root, edges);
                router.tellSpout(kind, root);
            }
            case RESET_TIMEOUT -> {
                table.renew(root);
                router.tellSpout(kind, root);
            }
        }
    }

    /** Since XOR does not care for order, the successor can take in the table like any other acks. */
    @Override
    void beforeRetiring() {
        Router router = outbox.lock();
        try {
            table.forEachOpen((root, edges) -> router.tellAcker(AckKind.ACK, root, edges));
        } finally {
            outbox.finish();
        }
    }

    @Override
    int trees() {
        return table.size();
    }

    @Override
    long agingBeats() {
        return settings().timeoutBeats();
    }
}
