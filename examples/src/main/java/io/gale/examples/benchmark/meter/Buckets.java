package io.gale.examples.benchmark.meter;

/** Divides each power of two into 32 buckets, so that a bucket's middle is within 2% of its values. */
final class Buckets {
    private static final int BITS = 5;
    private static final int STEPS = 1 << BITS;
    static final int COUNT = Long.SIZE * STEPS;

    private Buckets() {}

    static int of(long value) {
        long bounded = Math.max(value, STEPS);
        int shift = Long.SIZE - 1 - Long.numberOfLeadingZeros(bounded) - BITS;
        return shift * STEPS + (int) (bounded >> shift) - STEPS;
    }

    static double middle(int bucket) {
        return Math.scalb(STEPS + bucket % STEPS + 0.5, bucket / STEPS);
    }
}
