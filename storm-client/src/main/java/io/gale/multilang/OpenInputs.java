package io.gale.multilang;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * The tuples that a bolt's child may still ack, fail or anchor to, by their numbers. The executor adds them, and the
 * reader looks them up.
 *
 * <p>Many children never ack ticks or untracked tuples, so those are forgotten once enough others have followed; their
 * acks would only have been counted. A tracked tuple is forgotten long after its tree has timed out.
 */
final class OpenInputs {
    /** It is no tuple's. */
    static final String HEARTBEAT_ID = "0";

    static final int UNTRACKED_KEPT = 10_000;

    /** An id is this plus a number, so that it differs from those of other tasks and of earlier runs. */
    private final long idBase = ThreadLocalRandom.current().nextLong(1L << 62);

    private final long lifeNanos;
    private final LongSupplier nanos;

    // Guarded by this.
    private final Map<Long, Input> byNumber = new LinkedHashMap<>();
    private long last;

    private record Input(Tuple tuple, boolean tracked, long addedAtNanos) {}

    OpenInputs(long lifeNanos, LongSupplier nanos) {
        this.lifeNanos = lifeNanos;
        this.nanos = nanos;
    }

    /** Returns the id that the child is to know the tuple by. */
    synchronized String add(Tuple tuple) {
        long now = nanos.getAsLong();
        Iterator<Input> oldestFirst = byNumber.values().iterator();
        while (oldestFirst.hasNext() && now - oldestFirst.next().addedAtNanos() > lifeNanos) {
            oldestFirst.remove();
        }
        MessageId trees = tuple.getMessageId();
        byNumber.put(
                ++last, new Input(tuple, trees != null && !trees.getAnchors().isEmpty(), now));
        byNumber.computeIfPresent(last - UNTRACKED_KEPT, (number, old) -> old.tracked() ? old : null);
        return Long.toString(idBase + last);
    }

    /**
     * Returns the number behind an id; 0 for a heartbeat's.
     *
     * @throws IllegalArgumentException if the child was never given that id
     */
    synchronized long numberOf(@Nullable Object id) {
        String text = String.valueOf(id);
        if (text.equals(HEARTBEAT_ID)) {
            return 0;
        }
        try {
            long number = Long.parseLong(text) - idBase;
            if (number >= 1 && number <= last) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("no tuple has the id " + text, e);
        }
        throw new IllegalArgumentException("no tuple has the id " + text);
    }

    /** Null if it is no longer open. */
    synchronized @Nullable Tuple get(long number) {
        Input input = byNumber.get(number);
        return input == null ? null : input.tuple();
    }

    /** Null if it is no longer open. */
    synchronized @Nullable Tuple remove(long number) {
        Input input = byNumber.remove(number);
        return input == null ? null : input.tuple();
    }
}
