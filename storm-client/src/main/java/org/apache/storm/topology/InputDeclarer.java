package org.apache.storm.topology;

import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.tuple.Fields;

/** Subscribes a bolt to streams. A second subscription to the same stream replaces the first. */
@SuppressWarnings("rawtypes") // Storm's signature
public interface InputDeclarer<T extends InputDeclarer> {
    /** Subscribes to the default stream. Equal values of the fields go to the same task. */
    T fieldsGrouping(String componentId, Fields fields);

    /** Subscribes to a named stream. Equal values of the fields go to the same task. */
    T fieldsGrouping(String componentId, String streamId, Fields fields);

    /** Subscribes to the default stream. Every tuple goes to the task with the lowest id. */
    T globalGrouping(String componentId);

    /** Subscribes to a named stream. Every tuple goes to the task with the lowest id. */
    T globalGrouping(String componentId, String streamId);

    /** Subscribes to the default stream. Tuples are spread over the tasks, nearby ones first while they keep up. */
    T shuffleGrouping(String componentId);

    /** Subscribes to a named stream. Tuples are spread over the tasks, nearby ones first while they keep up. */
    T shuffleGrouping(String componentId, String streamId);

    /** Subscribes to the default stream. Tuples are spread over the tasks in the sender's worker, or over all if it has none. */
    T localOrShuffleGrouping(String componentId);

    /** Subscribes to a named stream. Tuples are spread over the tasks in the sender's worker, or over all if it has none. */
    T localOrShuffleGrouping(String componentId, String streamId);

    /** Subscribes to the default stream. Each tuple goes to any one task. */
    T noneGrouping(String componentId);

    /** Subscribes to a named stream. Each tuple goes to any one task. */
    T noneGrouping(String componentId, String streamId);

    /** Subscribes to the default stream. Every task gets every tuple. */
    T allGrouping(String componentId);

    /** Subscribes to a named stream. Every task gets every tuple. */
    T allGrouping(String componentId, String streamId);

    /** Subscribes to the default stream. The sender names the task, with {@code emitDirect}. */
    T directGrouping(String componentId);

    /** Subscribes to a named stream. The sender names the task, with {@code emitDirect}. */
    T directGrouping(String componentId, String streamId);

    /** Subscribes to the default stream. Equal values of the fields go to one of two tasks, whichever has had less. */
    T partialKeyGrouping(String componentId, Fields fields);

    /** Subscribes to a named stream. Equal values of the fields go to one of two tasks, whichever has had less. */
    T partialKeyGrouping(String componentId, String streamId, Fields fields);

    /** Subscribes to the default stream. The given grouping chooses the tasks. */
    T customGrouping(String componentId, CustomStreamGrouping grouping);

    /** Subscribes to a named stream. The given grouping chooses the tasks. */
    T customGrouping(String componentId, String streamId, CustomStreamGrouping grouping);

    /** Subscribes to a stream with a grouping in its Thrift form. */
    T grouping(GlobalStreamId id, Grouping grouping);
}
