package io.gale.trident.run;

import io.gale.trident.progress.Journal;
import io.gale.trident.progress.Series;
import io.gale.trident.row.BatchTags;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/**
 * Starts batches, and commits them strictly in order. One thread uses it.
 *
 * <p>When a batch fails, no more are started, and those before it still commit. Then a new generation begins at that
 * batch, from what is stored. So a retry is the same as a restart of the master, and there is one way to recover.
 */
final class Pipeline {
    private final Journal journal;
    private final Takeover takeover;
    private final List<ITridentSpout.BatchCoordinator<Object>> coordinators;
    private final ISpoutOutputCollector collector;
    private final long intervalNanos;

    /** Consecutive batches, from the oldest that has not committed. */
    private final Deque<Flight> flights = new ArrayDeque<>();

    private boolean needsGeneration = true;
    private boolean commitBegan = true;
    private @Nullable TransactionAttempt unannounced;
    private @Nullable Long lastStartNanos;

    Pipeline(
            Journal journal,
            Takeover takeover,
            List<ITridentSpout.BatchCoordinator<Object>> coordinators,
            ISpoutOutputCollector collector,
            Duration interval) {
        this.journal = journal;
        this.takeover = takeover;
        this.coordinators = coordinators;
        this.collector = collector;
        intervalNanos = interval.toNanos();
    }

    /** If not, only an ack or a fail can change that. */
    boolean hasRoom(int limit) {
        return flights.size() < limit && flights.stream().noneMatch(flight -> flight.failed);
    }

    /** Starts a batch if the interval is over and a spout is ready. */
    void startIfDue(long nowNanos) {
        if (lastStartNanos != null && nowNanos - lastStartNanos < intervalNanos) {
            return;
        }
        try {
            if (needsGeneration) {
                if (!takeover.isAllowed(nowNanos, collector)) {
                    return;
                }
                journal.beginGeneration(commitBegan);
                needsGeneration = false;
                announce();
            }
            long txid = journal.oldest() + flights.size();
            if (journal.wasTried(txid) || coordinators.stream().anyMatch(coordinator -> coordinator.isReady(txid))) {
                lastStartNanos = nowNanos;
                start(txid);
            }
        } catch (IOException e) {
            lastStartNanos = nowNanos;
            interrupt(e);
        } catch (ReportedFailedException e) {
            collector.reportError(e);
        } catch (FailedException e) {
            // A coordinator is not ready after all. Nothing was stored, and it is asked again.
        }
    }

    void ack(Flight flight) {
        flight.state = flight.state == Flight.State.PROCESSING ? Flight.State.PROCESSED : Flight.State.COMMITTED;
        advance();
    }

    void fail(Flight flight) {
        flight.failed = true;
        advance();
    }

    private void start(long txid) throws IOException {
        List<@Nullable Object> metadata = new ArrayList<>();
        for (int i = 0; i < coordinators.size(); i++) {
            Series stored = journal.metadata(i);
            metadata.add(coordinators.get(i).initializeTransaction(txid, stored.before(txid), stored.at(txid)));
        }
        Flight flight = new Flight(journal.start(txid, metadata));
        flights.add(flight);
        collector.emit(
                Messages.BATCH, new Values(flight.tag(), journal.oldest(), journal.generations(), metadata), flight);
    }

    /** This runs on acks, so what is in flight still commits while the topology is inactive or drains for a rebalance. */
    private void advance() {
        for (Flight head = flights.peek(); head != null; head = flights.peek()) {
            if (head.failed) {
                endGeneration(head.state == Flight.State.COMMITTING);
            } else if (head.state == Flight.State.COMMITTED) {
                record(flights.remove());
            } else {
                if (head.state == Flight.State.PROCESSED) {
                    head.state = Flight.State.COMMITTING;
                    collector.emit(
                            Messages.COMMIT,
                            new Values(head.tag(), journal.generations().get(0)),
                            head);
                }
                return;
            }
        }
    }

    private void record(Flight committed) {
        unannounced = committed.attempt;
        try {
            journal.commit();
            announce();
        } catch (IOException e) {
            interrupt(e);
        }
    }

    /** A commit whose record was in doubt is announced once it is found to be stored. */
    private void announce() {
        TransactionAttempt attempt = unannounced;
        unannounced = null;
        if (attempt != null && attempt.getTransactionId() < journal.oldest()) {
            collector.emit(Messages.SUCCESS, new Values(BatchTags.of(attempt)), null);
            coordinators.forEach(coordinator -> coordinator.success(attempt.getTransactionId()));
        }
    }

    private void interrupt(IOException cause) {
        collector.reportError(
                new IOException("Batches wait, since their progress cannot be stored. " + cause.getMessage(), cause));
        endGeneration(true);
    }

    private void endGeneration(boolean inCommit) {
        flights.clear();
        needsGeneration = true;
        commitBegan = inCommit;
    }

    /** One try at one batch. It is the message id of both its trees, and means nothing once its generation is over. */
    static final class Flight {
        private final TransactionAttempt attempt;
        private State state = State.PROCESSING;
        private boolean failed;

        private Flight(TransactionAttempt attempt) {
            this.attempt = attempt;
        }

        private long tag() {
            return BatchTags.of(attempt);
        }

        @Override
        public String toString() {
            return attempt.toString();
        }

        private enum State {
            PROCESSING,
            PROCESSED,
            COMMITTING,
            COMMITTED
        }
    }
}
