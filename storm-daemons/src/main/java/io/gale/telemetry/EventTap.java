package io.gale.telemetry;

import io.gale.cluster.EventSampling;
import io.gale.engine.executor.Companion;
import io.gale.metrics.Events;
import io.gale.task.SpoutEmitInfo;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.utils.Utils;

/** Sends a sample of one task's emits to the event loggers. It is among the task's hooks only while that is wanted. */
final class EventTap extends BaseTaskHook {
    private final Companion.OpenTask task;
    private final String component;
    private volatile double share;

    EventTap(Companion.OpenTask task) {
        this.task = task;
        component = task.context().getThisComponentId();
    }

    /** One thread at a time may call this. */
    void follow(EventSampling sampling) {
        boolean wasOn = share > 0;
        share = sampling.shareOf(component);
        if (share > 0 && !wasOn) {
            task.context().getHooks().add(this);
        } else if (share == 0 && wasOn) {
            task.context().getHooks().remove(this);
        }
    }

    @Override
    public void emit(EmitInfo info) {
        if (!Utils.isSystemId(info.stream) && ThreadLocalRandom.current().nextDouble() < share) {
            Object messageId = info instanceof SpoutEmitInfo spout ? spout.messageId() : null;
            task.emit(Events.STREAM, Events.toValues(component, messageId, info.values));
        }
    }
}
