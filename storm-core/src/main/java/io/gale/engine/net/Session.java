package io.gale.engine.net;

import io.gale.engine.flow.Credit;
import io.gale.engine.flow.Frame;
import io.gale.topology.TaskRange;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of one peer's link, through any number of connections. The event loop owns it; executors only
 * add to the accounts.
 *
 * <p>It never stops reading, since that would stall every executor behind the slowest. What it may be sent is
 * bounded by the credit that it has returned.
 */
final class Session {
    /** Credit that the sender did not ask to have promptly goes back with the next receipt, at most this late. */
    private static final long LAZY_RECEIPT_MILLIS = 10;

    private final long id;
    /** Only the sender can tell whether a session is new to it, since a reset may swallow any welcome. */
    private final long mark = ThreadLocalRandom.current().nextLong();

    private final Transport transport;
    private final Map<TaskRange, Account> accounts = new HashMap<>();
    private final AtomicBoolean receiptQueued = new AtomicBoolean();

    private @Nullable Channel channel;
    private long epoch;
    private long received;
    private long receivedReported;
    private boolean lazyReceiptDue;

    Session(long id, Transport transport) {
        this.id = id;
        this.transport = transport;
    }

    long id() {
        return id;
    }

    /** The epoch in which the peer last connected. */
    long epoch() {
        return epoch;
    }

    /** Goes on over a new connection. Nothing more is taken from the old one, so the count in the welcome stands. */
    void attach(Channel next, long peersEpoch) {
        disconnect();
        channel = next;
        epoch = peersEpoch;
        Protocol.send(next, Protocol.WELCOME, out -> out.writeLong(mark).writeLong(received));
        accounts.values().forEach(account -> account.framesReported = -1);
        sendReceipt();
    }

    boolean isOn(Channel connection) {
        return connection.equals(channel);
    }

    void disconnect() {
        Channel old = channel;
        channel = null;
        Protocol.close(old);
    }

    void receive(ByteBuf body) {
        TaskRange addressee = Protocol.readTasks(body);
        long sendersEpoch = body.readLong();
        int count = body.readInt();
        boolean prompt = body.readBoolean();
        byte[] data = new byte[body.readableBytes()];
        body.readBytes(data);

        Frame frame = new Frame(data, data.length, count);
        transport.frameCheck().onArrival(addressee, frame);
        Account account = accounts.computeIfAbsent(addressee, unused -> new Account());
        frame.owe(prompt ? account::releaseAndTell : account);
        account.framesReceived++;
        received++;
        transport.peers().received(addressee, sendersEpoch, frame);
        scheduleLazyReceipt();
    }

    private void scheduleLazyReceipt() {
        if (lazyReceiptDue) {
            return;
        }
        lazyReceiptDue = true;
        transport.after(LAZY_RECEIPT_MILLIS, () -> {
            lazyReceiptDue = false;
            if (received != receivedReported || accounts.values().stream().anyMatch(Account::hasNews)) {
                sendReceipt();
            }
            if (channel != null && accounts.values().stream().anyMatch(Account::isOwed)) {
                scheduleLazyReceipt();
            }
        });
    }

    /** Also serves as a sign of life. */
    void sendReceipt() {
        receiptQueued.set(false);
        if (channel == null) {
            return;
        }
        receivedReported = received;
        Protocol.send(channel, Protocol.RECEIPT, out -> {
            out.writeLong(received);
            accounts.forEach((tasks, account) -> {
                if (account.hasNews()) {
                    account.report(Protocol.writeTasks(out, tasks));
                    out.writeInt(transport.peers().shareOf(tasks));
                }
            });
        });
    }

    /** What one executor has consumed of this peer's frames. */
    private final class Account implements Credit {
        private long framesReceived;
        private long framesReported;

        // Guarded by this.
        private long tuples;
        private long bytes;
        private long frames;

        @Override
        public synchronized void release(long tuples, long bytes, long frames) {
            this.tuples += tuples;
            this.bytes += bytes;
            this.frames += frames;
        }

        void releaseAndTell(long tuples, long bytes, long frames) {
            release(tuples, bytes, frames);
            if (receiptQueued.compareAndSet(false, true)) {
                transport.execute(Session.this::sendReceipt);
            }
        }

        synchronized boolean hasNews() {
            return frames != framesReported;
        }

        boolean isOwed() {
            return framesReceived != framesReported;
        }

        synchronized void report(ByteBuf out) {
            out.writeLong(tuples).writeLong(bytes).writeLong(frames);
            framesReported = frames;
        }
    }
}
