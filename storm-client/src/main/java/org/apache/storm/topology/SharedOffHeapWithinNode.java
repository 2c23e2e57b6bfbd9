package org.apache.storm.topology;

import org.apache.storm.generated.SharedMemory;

/** Memory outside the heap that the executors on one machine share. */
public class SharedOffHeapWithinNode extends SharedMemory {
    private static final long serialVersionUID = 1L;

    /** An amount in MB, counted once for all components that give this name. */
    public SharedOffHeapWithinNode(double amount, String name) {
        super(name);
        set_off_heap_node(amount);
    }
}
