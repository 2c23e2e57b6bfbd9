package org.apache.storm.topology;

import org.apache.storm.generated.SharedMemory;

/** Heap that the executors in one worker share. */
public class SharedOnHeap extends SharedMemory {
    private static final long serialVersionUID = 1L;

    /** An amount in MB, counted once for all components that give this name. */
    public SharedOnHeap(double amount, String name) {
        super(name);
        set_on_heap(amount);
    }
}
