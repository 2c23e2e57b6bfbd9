package org.apache.storm.topology;

import org.apache.storm.generated.SharedMemory;

/** States what each executor of a component needs, for schedulers that place by resources. */
@SuppressWarnings("rawtypes") // Storm's signature
public interface ResourceDeclarer<T extends ResourceDeclarer> {
    /** Heap, in MB. */
    T setMemoryLoad(Number onHeap);

    /** Heap and other memory, in MB. */
    T setMemoryLoad(Number onHeap, Number offHeap);

    /** CPU, where 100 is one core. */
    T setCPULoad(Number amount);

    /** Memory that is counted once for all executors that name it. */
    T addSharedMemory(SharedMemory request);
}
