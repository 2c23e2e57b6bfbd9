package org.apache.storm.trident.operation;

import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.SharedMemory;

/** What an operation asks of a scheduler that places by resources. */
public interface ITridentResource {
    /** The amounts, by the name of their setting. */
    Map<String, Number> getResources();

    /** The memory that is counted once for all who name it. */
    Set<SharedMemory> getSharedMemory();
}
