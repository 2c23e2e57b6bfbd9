package io.gale.multilang;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Constants;
import org.apache.storm.multilang.BoltMsg;
import org.apache.storm.task.ShellBolt;
import org.jspecify.annotations.Nullable;

/**
 * What waits to be written to a bolt's child, and how far the child has got. The executor adds tuples, the reader adds
 * replies and progress, and the writer takes.
 *
 * <p>A full pipe cannot be the backpressure: a child that waits for task ids reads every tuple before them into its own
 * memory. Nor can acks alone, since a child may hold its inputs. But it answers heartbeats in turn, so one follows each
 * half of the window, and its {@code sync} shows that the tuples before it are done.
 */
final class BoltFeed {
    /** A child may live on its acks and never answer a heartbeat. The older ones are then only counted. */
    static final int REMEMBERED_HEARTBEATS = 1000;

    private final int window;
    private final long heartbeatNanos;

    // Guarded by this. Tuples are numbered from 1, in the order that they are added.
    private final Queue<Child.Letter> replies = new ArrayDeque<>();
    private final Queue<BoltMsg> tuples = new ArrayDeque<>();
    /** For each heartbeat that has no answer yet, the last tuple before it. */
    private final Queue<Long> heartbeats = new ArrayDeque<>();

    private long forgottenHeartbeats;
    private long written;
    private long done;
    private long writtenAtHeartbeat;
    private long heartbeatAtNanos = System.nanoTime();
    private boolean closed;

    BoltFeed(int window, long heartbeatNanos) {
        this.window = window;
        this.heartbeatNanos = heartbeatNanos;
    }

    /** Waits until the child is less than a window behind, or the feed is closed. */
    synchronized void awaitRoom() throws InterruptedException {
        while (!closed && backlog() >= window) {
            wait();
        }
    }

    synchronized void add(BoltMsg tuple) {
        tuples.add(tuple);
        notifyAll();
    }

    /** The child may be waiting for these, so they pass the tuples. */
    synchronized void reply(List<Integer> taskIds) {
        replies.add(process -> process.writeTaskIds(taskIds));
        notifyAll();
    }

    /** The child has answered a heartbeat. */
    synchronized void synced() {
        if (forgottenHeartbeats > 0) {
            forgottenHeartbeats--;
        } else if (!heartbeats.isEmpty()) {
            reached(heartbeats.remove());
        }
    }

    /** The child has acked or failed this tuple, and so has got past those before it. */
    synchronized void reached(long number) {
        if (number > done) {
            done = number;
            notifyAll();
        }
    }

    /** How many tuples the child has yet to get past. */
    synchronized long backlog() {
        return written + tuples.size() - done;
    }

    /** Waits for the next thing to write. Null once the feed is closed. */
    synchronized Child.@Nullable Letter take() throws InterruptedException {
        while (!closed) {
            if (!replies.isEmpty()) {
                return replies.remove();
            }
            long untilHeartbeat = heartbeatAtNanos + heartbeatNanos - System.nanoTime();
            if (untilHeartbeat <= 0 || written - writtenAtHeartbeat >= Math.max(1, window / 2)) {
                return heartbeat();
            }
            if (!tuples.isEmpty()) {
                written++;
                BoltMsg tuple = tuples.remove();
                return process -> process.writeBoltMsg(tuple);
            }
            TimeUnit.NANOSECONDS.timedWait(this, untilHeartbeat);
        }
        return null;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private Child.Letter heartbeat() {
        heartbeats.add(written);
        if (heartbeats.size() > REMEMBERED_HEARTBEATS) {
            heartbeats.remove();
            forgottenHeartbeats++;
        }
        writtenAtHeartbeat = written;
        heartbeatAtNanos = System.nanoTime();
        BoltMsg heartbeat = new BoltMsg();
        heartbeat.setId(OpenInputs.HEARTBEAT_ID);
        heartbeat.setStream(ShellBolt.HEARTBEAT_STREAM_ID);
        heartbeat.setTask(Constants.SYSTEM_TASK_ID);
        heartbeat.setTuple(List.of());
        return process -> process.writeBoltMsg(heartbeat);
    }
}
