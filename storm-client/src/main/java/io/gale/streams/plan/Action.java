package io.gale.streams.plan;

import io.gale.streams.run.Step;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.storm.streams.operations.CombinerAggregator;
import org.apache.storm.streams.operations.StateUpdater;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.TopologyBuilder;

/** What a {@link Node} does, as far as it matters for where that can run. */
public sealed interface Action {
    /** Reads a spout's default stream. */
    record Read(IRichSpout spout) implements Action {}

    /** Deals with each value by itself, in whichever task that is. */
    record Each(Supplier<Step> step, Effect effect) implements Action {}

    /** What an {@link Each} does to a value. */
    enum Effect {
        /** Shows it to the user's code, and passes it on. */
        OBSERVES,
        /** Drops it, or makes pairs with the same key of it. */
        KEEPS_KEYS,
        /** Makes anything of it. */
        REPLACES
    }

    /** Spreads the values over the node's number of tasks. */
    record Spread(boolean byKey) implements Action {}

    /** Cuts the values into windows. */
    record Cut(Window<?, ?> window) implements Action {}

    /** Aggregates all values, or those of each key. */
    record Aggregate(CombinerAggregator<?, ?, ?> aggregator, boolean byKey) implements Action {}

    /** Groups the values of two inputs by key: for a join, or to show the groups whole. */
    record Match(boolean forJoin) implements Action {}

    /** Keeps state for each key. */
    record Update(StateUpdater<?, ?> updater) implements Action {}

    /** Looks keys up in the state of an {@link Update}. */
    record Query(Node state) implements Action {}

    /** Feeds a bolt of the user's, which the function adds to a topology under an id. */
    record Sink(BiFunction<TopologyBuilder, String, BoltDeclarer> bolt) implements Action {}
}
