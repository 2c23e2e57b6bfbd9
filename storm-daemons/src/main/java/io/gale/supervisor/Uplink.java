package io.gale.supervisor;

import io.gale.client.KeyMismatchException;
import io.gale.cluster.LogRequest;
import io.gale.cluster.NimbusLink;
import io.gale.cluster.Orders;
import io.gale.cluster.SlotReport;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.Threads;
import io.gale.cluster.WorkerReport;
import io.gale.format.NewerFormatException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A supervisor's two lines to Nimbus: one waits for orders, and one sends reports. Both keep trying for ever. */
final class Uplink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Uplink.class);

    private static final long RETRY_MILLIS = 250;

    /** Workers' reports and pieces of logs in one call, which keeps it well within a frame. */
    private static final int BATCH = 8;

    /** A batch ends sooner once its statistics and metrics, or its pieces of logs, come to this. */
    private static final int BATCH_BYTES = 1 << 20;

    private final NimbusLink nimbus;
    private final Thread listener;
    private final Thread speaker;

    // What is still to be sent. Guarded by this.
    private SupervisorInfo info;
    private List<SlotReport> slots = List.of();
    private final Map<String, WorkerReport> news = new LinkedHashMap<>();
    private final List<LogRequest.Answer> logs = new ArrayList<>();
    private boolean due;

    private volatile boolean closed;

    Uplink(NimbusLink nimbus, SupervisorInfo info, Consumer<Orders> obey) {
        this.nimbus = nimbus;
        this.info = info;
        String id = info.id();
        listener = Threads.daemon("supervisor-orders", () -> listen(id, obey));
        speaker = Threads.daemon("supervisor-reports", this::speak);
    }

    void start() {
        listener.start();
        speaker.start();
    }

    /** Sends the state of the slots, with everything that has been queued. */
    synchronized void report(SupervisorInfo latestInfo, List<SlotReport> latestSlots) {
        info = latestInfo;
        slots = latestSlots;
        due = true;
        notifyAll();
    }

    /** Queues a worker's report for the next {@link #report}. */
    synchronized void queue(WorkerReport report) {
        if (report.statistics() != null
                || report.metrics() != null
                || !report.errors().isEmpty()) {
            news.merge(keyOf(report), report, WorkerReport::followedBy);
        }
    }

    synchronized boolean hasNews() {
        return !news.isEmpty();
    }

    synchronized void answer(LogRequest.Answer answer) {
        logs.add(answer);
        due = true;
        notifyAll();
    }

    @Override
    public void close() {
        closed = true;
        listener.interrupt();
        speaker.interrupt();
    }

    private void listen(String supervisorId, Consumer<Orders> obey) {
        String version = "";
        boolean inTouch = false;
        String mismatch = "";
        while (!closed) {
            try {
                Orders orders = nimbus.awaitOrders(supervisorId, version);
                if (!inTouch) {
                    LOG.info("Taking orders from Nimbus");
                    inTouch = true;
                    mismatch = "";
                }
                if (!orders.version().equals(version)) {
                    version = orders.version();
                    obey.accept(orders);
                }
            } catch (IOException e) {
                boolean lasting = e instanceof NewerFormatException || e.getCause() instanceof KeyMismatchException;
                if (lasting && !mismatch.equals(e.getMessage())) {
                    mismatch = String.valueOf(e.getMessage());
                    LOG.warn("Cannot take orders. {}", mismatch);
                } else if (inTouch && !closed) {
                    LOG.info("Out of touch with Nimbus. Workers run on. {}", e.getMessage());
                }
                inTouch = false;
                Threads.pause(RETRY_MILLIS);
            }
        }
    }

    private void speak() {
        try {
            while (!closed) {
                SupervisorReport report = take();
                try {
                    nimbus.report(report);
                } catch (IOException e) {
                    putBack(report);
                    Threads.pause(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized SupervisorReport take() throws InterruptedException {
        while (!due) {
            wait();
        }
        SupervisorReport report = new SupervisorReport(
                info,
                slots,
                takeBatch(news.values(), Uplink::figuresBytes),
                takeBatch(logs, LogRequest.Answer::roughBytes));
        due = !news.isEmpty() || !logs.isEmpty();
        return report;
    }

    private synchronized void putBack(SupervisorReport failed) {
        failed.news()
                .forEach(report -> news.merge(keyOf(report), report, (later, earlier) -> earlier.followedBy(later)));
        due = true;
    }

    private static <T> List<T> takeBatch(Collection<T> queue, ToIntFunction<T> size) {
        int bytes = 0;
        List<T> batch = new ArrayList<>();
        for (Iterator<T> items = queue.iterator(); items.hasNext() && batch.size() < BATCH && bytes < BATCH_BYTES; ) {
            T item = items.next();
            batch.add(item);
            bytes += size.applyAsInt(item);
            items.remove();
        }
        return batch;
    }

    private static int figuresBytes(WorkerReport report) {
        ByteBuffer statistics = report.statistics();
        ByteBuffer metrics = report.metrics();
        return (statistics == null ? 0 : statistics.remaining()) + (metrics == null ? 0 : metrics.remaining());
    }

    private static String keyOf(WorkerReport report) {
        return report.port() + " " + report.topologyId();
    }
}
