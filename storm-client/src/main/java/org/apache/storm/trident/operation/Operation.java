package org.apache.storm.trident.operation;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.topology.FailedException;

/** Code that each task of a stream has its own copy of. A {@link FailedException} from it has the batch retried. */
public interface Operation extends Serializable {
    /** Called on the worker, before the first tuple. */
    void prepare(Map<String, Object> conf, TridentOperationContext context);

    /** Called when the task stops in good order. */
    void cleanup();
}
