package io.gale.engine.net;

import io.gale.engine.flow.Destination;
import io.gale.engine.flow.ExecutorLoad;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Window;
import io.gale.topology.TaskRange;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.CorruptedFrameException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sending end towards one peer. Executors queue frames, for which their windows have already given credit; the
 * event loop owns all else.
 *
 * <p>While the peer's process lives, each frame reaches it exactly once and in order, through any number of resets.
 * What was written to a process that has died is dropped, since it may have been executed. What was not yet
 * written goes to its successor.
 */
final class Link {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);

    private record Queued(RemoteExecutor to, Frame frame, long epoch) {}

    private record Written(Queued queued, boolean prompt) {}

    private final Transport transport;
    private final InetSocketAddress peer;
    private final Dialer dialer;
    private final Map<TaskRange, RemoteExecutor> executors = new ConcurrentHashMap<>();
    private final Queue<Queued> urgent = new ConcurrentLinkedQueue<>();
    private final Queue<Queued> ordinary = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean drainQueued = new AtomicBoolean();
    private final AtomicLong queuedFrames = new AtomicLong();
    private final AtomicLong settledFrames = new AtomicLong();

    private final Queue<Written> unconfirmed = new ArrayDeque<>();
    private long confirmed;
    private OptionalLong peersMark = OptionalLong.empty();
    private boolean leaving;
    private volatile @Nullable Channel channel;

    Link(Transport transport, InetSocketAddress peer) {
        this.transport = transport;
        this.peer = peer;
        dialer = new Dialer(transport, peer, this);
    }

    Dialer dialer() {
        return dialer;
    }

    /** Any thread. An executor keeps its window, and its account, for as long as the link lasts. */
    Destination destination(TaskRange tasks, Supplier<Window> window, boolean isUrgent) {
        return executors.computeIfAbsent(tasks, unused -> new RemoteExecutor(tasks, window.get(), this, isUrgent));
    }

    /** Any thread. The event loop is woken once for each change from idle to busy. */
    void send(RemoteExecutor to, Frame frame, boolean isUrgent) {
        queuedFrames.incrementAndGet();
        (isUrgent ? urgent : ordinary).add(new Queued(to, frame, transport.epoch()));
        drainSoon();
    }

    void drainSoon() {
        if (drainQueued.compareAndSet(false, true)) {
            transport.execute(this::drain);
        }
    }

    /** Any thread. */
    boolean isUp() {
        return channel != null;
    }

    /** Any thread. The number of frames ever sent, if the peer has confirmed them all; otherwise -1. */
    long framesIfSettled() {
        long settled = settledFrames.get();
        return queuedFrames.get() == settled ? settled : -1;
    }

    private void drain() {
        drainQueued.set(false);
        if (leaving) {
            for (Queued next = poll(); next != null; next = poll()) {
                transport.peers().undeliverable(next.to.tasks(), next.frame);
                settledFrames.incrementAndGet();
            }
            return;
        }
        Channel open = channel;
        if (open == null) {
            return;
        }
        Queued next;
        while (open.isWritable() && (next = poll()) != null) {
            Written written = new Written(next, next.to.write(next.frame));
            unconfirmed.add(written);
            write(open, written);
        }
        open.flush();
    }

    private @Nullable Queued poll() {
        Queued first = urgent.poll();
        return first != null ? first : ordinary.poll();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
    private static void write(Channel open, Written written) {
        Frame frame = written.queued.frame;
        ByteBuf message = Protocol.message(
                open,
                Protocol.FRAME,
                Protocol.FRAME_HEADER_BYTES + frame.bytes(),
                out -> Protocol.writeTasks(out, written.queued.to.tasks())
                        .writeLong(written.queued.epoch)
                        .writeInt(frame.count())
                        .writeBoolean(written.prompt)
                        .writeBytes(frame.data(), 0, frame.bytes()));
        open.write(message).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    }

    /** Loads are told only when they change, so none may be left out, however full the channel is. */
    void sendLoads(Map<TaskRange, ExecutorLoad> loads) {
        Channel open = channel;
        if (open != null && !loads.isEmpty()) {
            Protocol.send(
                    open,
                    Protocol.LOADS,
                    out -> loads.forEach((tasks, load) -> Protocol.writeTasks(out, tasks)
                            .writeFloat(load.busy())
                            .writeFloat(load.demand())));
        }
    }

    /** The peer has accepted a connection, and says how many frames it has had. A new mark means a new process. */
    void welcomed(Channel open, long mark, long received) {
        boolean restarted = peersMark.orElse(mark) != mark;
        if (restarted) {
            writeOff("has restarted");
        }
        peersMark = OptionalLong.of(mark);
        confirm(received);
        channel = open;
        for (Written again : List.copyOf(unconfirmed)) {
            write(open, again);
        }
        open.flush();
        drain();
        sendLoads(transport.loads());
        LOG.info("Connected to worker {}", Transport.name(peer));
        transport.peers().linkUp(peer, restarted);
    }

    void receipt(ByteBuf body) {
        confirm(body.readLong());
        while (body.isReadable()) {
            RemoteExecutor executor = executors.get(Protocol.readTasks(body));
            if (executor == null) {
                throw new CorruptedFrameException("it returns credit for an executor that was sent nothing");
            }
            RemoteExecutor.Totals consumed =
                    new RemoteExecutor.Totals(body.readLong(), body.readLong(), body.readLong());
            executor.window().limitTuples(Math.max(1, body.readInt()));
            executor.consumed(consumed);
        }
        if (leaving && unconfirmed.isEmpty()) {
            close();
        }
    }

    private void confirm(long received) {
        if (received < confirmed || received > confirmed + unconfirmed.size()) {
            throw new CorruptedFrameException("it claims to have had " + received + " frames");
        }
        for (; confirmed < received; confirmed++) {
            unconfirmed.remove();
            settledFrames.incrementAndGet();
        }
    }

    void disconnected() {
        if (channel != null) {
            channel = null;
            if (!dialer.isClosed()) {
                LOG.info("Lost the connection to worker {}", Transport.name(peer));
                transport.peers().linkDown(peer);
            }
        }
    }

    /** The peer has left the placement. What it was not sent is handed back; what it was sent, it may yet confirm. */
    void leave(long patienceMillis) {
        leaving = true;
        drain();
        if (unconfirmed.isEmpty() || patienceMillis == 0) {
            close();
        } else {
            transport.after(patienceMillis, this::close);
        }
    }

    void close() {
        if (dialer.isClosed()) {
            return;
        }
        dialer.close();
        if (leaving && !unconfirmed.isEmpty()) {
            writeOff("is gone");
        }
        transport.forget(this);
    }

    private void writeOff(String why) {
        long lost =
                executors.values().stream().mapToLong(RemoteExecutor::writeOff).sum();
        settledFrames.addAndGet(unconfirmed.size());
        unconfirmed.clear();
        confirmed = 0;
        LOG.warn("Worker {} {}. Up to {} tuples that it was sent were not executed.", Transport.name(peer), why, lost);
    }
}
