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
    EXECUTE_NANOS;

    static double untilAckMs(Row counts) {
        return meanMs(counts.get(UNTIL_ACK_NANOS), counts.get(UNTIL_ACK_COUNT));
    }

    static double executeMs(Row counts) {
        return meanMs(counts.get(EXECUTE_NANOS), counts.get(EXECUTE_COUNT));
    }

    private static double meanMs(long nanos, long count) {
        return count == 0 ? 0 : nanos / 1e6 / count;
    }
}
