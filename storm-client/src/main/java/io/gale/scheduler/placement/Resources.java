package io.gale.scheduler.placement;

/**
 * An amount of memory and CPU.
 *
 * @param cpu 100 for each core
 */
public record Resources(double onHeapMb, double offHeapMb, double cpu) {
    public static final Resources NONE = new Resources(0, 0, 0);

    /** The memory of both kinds. */
    public double memoryMb() {
        return onHeapMb + offHeapMb;
    }

    /** The sum of this and the other. */
    public Resources plus(Resources other) {
        return new Resources(onHeapMb + other.onHeapMb, offHeapMb + other.offHeapMb, cpu + other.cpu);
    }
}
