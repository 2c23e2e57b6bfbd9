package io.gale.stats;

/** What is counted for each stream. The order is part of the report format: add only at the end. */
enum Column {
    EMITTED,
    TRANSFERRED,
    ACKED,
    FAILED,
    /** From a spout's emit, or a bolt's receipt, to the ack. */
    UNTIL_ACK_COUNT,
    UNTIL_ACK_NANOS,
    EXECUTED,
    EXECUTE_COUNT,
    EXECUTE_NANOS,
    /**
     * The two sums of nanoseconds again, roughly, in units of 2^20. With 10,000 tuples in flight the exact sums pass the
     * range of a long in eleven days, and these tell how often they have.
     */
    UNTIL_ACK_ROUGH,
    EXECUTE_ROUGH;

    private static final int ROUGH_BITS = 20;

    /** Returns what a rough column comes to, given the row of a moment ago and the exact sum now. */
    static long rough(Row earlier, Column rough, Column exact, long nanos) {
        return earlier.get(rough) + ((nanos - earlier.get(exact)) >> ROUGH_BITS);
    }

    static double untilAckTotalMs(Row counts) {
        return totalMs(counts.get(UNTIL_ACK_NANOS), counts.get(UNTIL_ACK_ROUGH));
    }

    static double executeTotalMs(Row counts) {
        return totalMs(counts.get(EXECUTE_NANOS), counts.get(EXECUTE_ROUGH));
    }

    static double untilAckMs(Row counts) {
        return mean(untilAckTotalMs(counts), counts.get(UNTIL_ACK_COUNT));
    }

    static double executeMs(Row counts) {
        return mean(executeTotalMs(counts), counts.get(EXECUTE_COUNT));
    }

    private static double totalMs(long nanos, long rough) {
        // Both terms may have overflowed, but they are close, so their difference is right.
        long remainder = nanos - (rough << ROUGH_BITS);
        return (Math.scalb((double) rough, ROUGH_BITS) + remainder) / 1e6;
    }

    private static double mean(double total, long count) {
        return count == 0 ? 0 : total / count;
    }
}
