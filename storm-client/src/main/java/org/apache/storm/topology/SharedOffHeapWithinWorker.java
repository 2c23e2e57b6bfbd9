package org.apache.storm.topology;

import org.apache.storm.generated.SharedMemory;

/** Memory outside the heap that the executors in one worker share. */
public class SharedOffHeapWithinWorker extends SharedMemory {
    private static final long serialVersionUID = 3484589407334784336L;

    /** An amount in MB, counted once for all components that give this name. */
    public SharedOffHeapWithinWorker(double amount, String name) {
        super(name);
        set_off_heap_worker(amount);
    }
}
