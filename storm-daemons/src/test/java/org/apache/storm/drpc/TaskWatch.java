package org.apache.storm.drpc;

import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.hooks.info.SpoutFailInfo;
import org.apache.storm.task.TopologyContext;

/** A task hook through which tests see what the tasks hold, and how the spout's tuples end. */
public final class TaskWatch extends BaseTaskHook {
    static final Queue<TopologyContext> TASKS = new ConcurrentLinkedQueue<>();
    static final AtomicInteger ACKED = new AtomicInteger();
    static final AtomicInteger FAILED = new AtomicInteger();

    static void reset() {
        TASKS.clear();
        ACKED.set(0);
        FAILED.set(0);
    }

    /** Returns how many requests are open in each component that has any. */
    static Map<String, Long> openRequests() {
        Map<String, Long> open = new HashMap<>();
        for (TopologyContext task : TASKS) {
            open.merge(
                    task.getThisComponentId(),
                    task.registerCounter("open-requests").getCount(),
                    Long::sum);
        }
        open.values().removeIf(count -> count == 0);
        return open;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        TASKS.add(context);
    }

    @Override
    public void spoutAck(SpoutAckInfo info) {
        ACKED.incrementAndGet();
    }

    @Override
    public void spoutFail(SpoutFailInfo info) {
        FAILED.incrementAndGet();
    }
}
