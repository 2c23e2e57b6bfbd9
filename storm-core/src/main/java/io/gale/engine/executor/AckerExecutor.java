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

/**
 * Runs acker tasks: takes in what happens to trees, and tells their spouts when they complete or fail.
 *
 * <p>Waking a thread costs more than tracking a whole batch, so whoever sends a batch tracks it. The acker's own
 * thread gets only what comes while another is at work.
 */
final class AckerExecutor extends Executor {
    // Guarded by the outbox's lock.
    private final AckTable table = new AckTable();
    private final Map<String, @Nullable InputMeter[]> metersBySender = new HashMap<>();

    private volatile boolean opened;

    AckerExecutor(Environment environment, TaskRange range, Routes routes, Map<String, Object> topologyConf) {
        super(environment, range, routes, topologyConf, ACK_WINDOW);
    }

    @Override
    void instantiate() {}

    @Override
    void open() {
        opened = true;
    }

    @Override
    void step() {
        if (hasMail() && isAgingDue(takeMail())) {
            outbox.lock();
            try {
                table.age();
            } finally {
                outbox.unlock();
            }
        }
        Batch batch = inbox.poll();
        if (batch != null) {
            watchdog.calling(range.first());
            trackAndFinish((Frame) batch, outbox.lock());
            inbox.finish(batch);
            if (outbox.needsAttention()) {
                outbox.flush();
            }
        } else if (!isStopping()) {
            outbox.flush();
            await(TimeSheet.Activity.IDLE, Signal.FOREVER);
        }
    }

    @Override
    boolean workAtOnce(Batch batch) {
        // A verdict may turn out to be a stray, and strays cannot be forwarded from within their own forwarding.
        Router router = opened && !Thread.holdsLock(environment.strays()) ? outbox.tryLock() : null;
        if (router == null) {
            return false;
        }
        if (isStopping() || inbox.queued() > 0) {
            outbox.unlock();
            return false;
        }
        trackAndFinish((Frame) batch, router);
        return true;
    }

    private void trackAndFinish(Frame frame, Router router) {
        try {
            String sender = environment.wiring().graph().layout().componentOf(AckFrames.sender(frame));
            @Nullable
            InputMeter[] byKind =
                    metersBySender.computeIfAbsent(sender, unused -> new InputMeter[AckKind.values().length]);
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
