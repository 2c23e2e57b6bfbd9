package org.apache.storm.drpc;

import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.topology.ComponentConfigurationDeclarer;
import org.apache.storm.tuple.Fields;

/** Says how a bolt of a linear function takes its input from the bolt before it, by default on the default stream. */
public interface LinearDRPCInputDeclarer extends ComponentConfigurationDeclarer<LinearDRPCInputDeclarer> {
    /** Sends tuples with equal values in the fields to the same task. */
    LinearDRPCInputDeclarer fieldsGrouping(Fields fields);

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer fieldsGrouping(String streamId, Fields fields);

    /** Sends every tuple to the task with the lowest id. */
    LinearDRPCInputDeclarer globalGrouping();

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer globalGrouping(String streamId);

    /** Spreads tuples evenly over the tasks. */
    LinearDRPCInputDeclarer shuffleGrouping();

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer shuffleGrouping(String streamId);

    /** Spreads tuples over the tasks in the same worker, or over all if it has none. */
    LinearDRPCInputDeclarer localOrShuffleGrouping();

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer localOrShuffleGrouping(String streamId);

    /** Sends each tuple to any task. */
    LinearDRPCInputDeclarer noneGrouping();

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer noneGrouping(String streamId);

    /** Sends every tuple to every task. */
    LinearDRPCInputDeclarer allGrouping();

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer allGrouping(String streamId);

    /** Lets the sender name the task. */
    LinearDRPCInputDeclarer directGrouping();

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer directGrouping(String streamId);

    /** Sends tuples with equal values in the fields to one of two tasks. */
    LinearDRPCInputDeclarer partialKeyGrouping(Fields fields);

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer partialKeyGrouping(String streamId, Fields fields);

    /** Lets the grouping choose the tasks. */
    LinearDRPCInputDeclarer customGrouping(CustomStreamGrouping grouping);

    /** The same, for a named stream. */
    LinearDRPCInputDeclarer customGrouping(String streamId, CustomStreamGrouping grouping);
}
